"""Each job's folder, and how long its uploads stay there."""

import re
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryFile
from threading import RLock, Timer
from typing import IO

from climcheck.web import limits

JOB_ID = re.compile(r"[0-9a-f]{24}")


class JobFolders:
    """A job's `uploads` folder is empty if it had some, and they have been discarded."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.lock = RLock()
        self._aside: dict[str, tuple[IO[bytes], Timer]] = {}

    def ids(self) -> list[str]:
        return [each.name for each in self.root.glob("*") if JOB_ID.fullmatch(each.name)]

    def uploads(self, job_id: str) -> Path:
        return self.root / job_id / "uploads"

    def has_lost_uploads(self, job_id: str) -> bool:
        return self.uploads(job_id).is_dir() and not (job_id in self._aside or self._files(job_id))

    def delete(self, job_id: str) -> None:
        with self.lock:
            self._forget(job_id)
            shutil.rmtree(self.root / job_id, ignore_errors=True)

    def discard_uploads(self, job_id: str) -> None:
        for file in self._files(job_id):
            file.unlink()

    def set_uploads_aside(self, job_id: str) -> None:
        """Into a nameless file, which no backup copies, and which goes however the server ends."""
        if not (files := self._files(job_id)):
            return
        try:
            held = TemporaryFile(dir=self.root)  # noqa: SIM115
            with tarfile.open(fileobj=held, mode="w") as archive:
                for file in files:
                    archive.add(file, file.name)
            expiry = Timer(limits.CANCELLED_UPLOAD_SECONDS, self._forget, [job_id])
            expiry.daemon = True
            self._aside[job_id] = held, expiry
            expiry.start()
            for oldest in list(self._aside)[: -limits.MAX_CANCELLED_UPLOADS]:
                self._forget(oldest)
        finally:
            self.discard_uploads(job_id)

    def bring_uploads_back(self, job_id: str) -> None:
        if job_id in self._aside:
            held, _ = self._aside[job_id]
            held.seek(0)
            with tarfile.open(fileobj=held, mode="r:") as archive:
                archive.extractall(self.uploads(job_id), filter="data")
            self._forget(job_id)

    def _files(self, job_id: str) -> list[Path]:
        return list(self.uploads(job_id).glob("*"))

    def _forget(self, job_id: str) -> None:
        with self.lock:
            if aside := self._aside.pop(job_id, None):
                aside[0].close()
                aside[1].cancel()
