"""Twenty clients send 200 checks to `climcheck serve` on loopback, while /healthz is timed."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

import httpx2
from common import read_claims

CLIENTS = 20
CHECKS = 200


def load(client, monitor):
    claims = [row["claim"] for row in read_claims("plain")[: 2 * CHECKS : 2]]

    def check(claim):
        reply = client.post("/api/v1/check", json={"claim": claim})
        return reply.is_success and reply.json()["claim"] == claim and bool(reply.json()["verdict"])

    check("Glaciers are melting.")
    started, waits = time.perf_counter(), []
    with ThreadPoolExecutor(CLIENTS) as pool:
        checks = [pool.submit(check, claim) for claim in claims]
        while not all(each.done() for each in checks):
            asked = time.perf_counter()
            monitor.get("/healthz").raise_for_status()
            waits.append(1000 * (time.perf_counter() - asked))
            time.sleep(0.1)
    answered, seconds = sum(each.result() for each in checks), time.perf_counter() - started
    print(f"{answered} of {len(claims)} checks answered in {seconds:.0f} s.")
    print(
        f"/healthz, {len(waits)} times: median {median(waits):.0f} ms, worst {max(waits):.0f} ms."
    )


def main():
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "climcheck", "serve", "--port", "0"]
        environment = os.environ | {"CLIMCHECK_HOME": home}
        server = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
        try:
            url = re.search(r"http://[\d.]+:\d+", server.stderr.readline())[0]
            # The monitor has its own pool, so that it never queues behind the clients here.
            connect = partial(httpx2.Client, base_url=url, timeout=600, trust_env=False)
            with connect() as client, connect() as monitor:
                load(client, monitor)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main()
