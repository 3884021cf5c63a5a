"""How long 30 references on 10 hosts take, before reading, when each page takes a second.

    python benchmarks/audit_fetching.py

The hosts are servers that this script starts on loopback.
"""

import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory
from threading import Thread

from climcheck.desk.audit import open_auditor
from climcheck.desk.desk import Desk
from climcheck.settings import load_settings

PARAGRAPH = f"<p>{'The lakes now freeze later in the year. ' * 10}</p>"
PAGE = f"<title>Lake ice</title>{PARAGRAPH * 100}".encode()


class SlowPage(BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(1)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, *_):
        pass


def main():
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), SlowPage) for _ in range(10)]
    for server in servers:
        Thread(target=server.serve_forever, daemon=True).start()
    links = [f"- http://127.0.0.1:{s.server_port}/{page}" for s in servers for page in range(3)]
    with TemporaryDirectory() as home:
        auditor = open_auditor(Desk(load_settings(home=home)), registries=False, allow_private=True)
        with closing(auditor):
            for run in ("First run", "Second run"):
                started, worked = time.perf_counter(), time.process_time()
                audit = auditor.audit_text("\n".join(["References", "", *links]))
                seconds, cpu = time.perf_counter() - started, time.process_time() - worked
                valid = audit.counts.references["valid"]
                print(f"{run}: {valid} valid in {seconds:.1f} s ({cpu:.1f} s of CPU)")


if __name__ == "__main__":
    main()
