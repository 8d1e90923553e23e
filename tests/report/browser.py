"""Headless Chromium, driven over the DevTools protocol on a pair of pipes."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Page:
    def __init__(self, process):
        self._process = process
        self._ids = count(1)
        self._unread = b""
        self._session = {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call(
            "Emulation.setDeviceMetricsOverride", width=1280, height=900, deviceScaleFactor=1, mobile=False
        )

    def _receive(self):
        while b"\0" not in self._unread:
            data = self._process.stdout.read1()
            assert data, "Chromium has gone"
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != request["id"]:
            pass
        return reply["result"]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def run(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map(node => node.textContent)")

    def click(self, selector):
        self.run(f"document.querySelector({selector!r}).click()")

    def enter(self, selector, value):
        self.run(
            f"""{{const field = document.querySelector({selector!r}); field.value = {json.dumps(value)};
            for (const type of ["input", "change"]) field.dispatchEvent(new Event(type))}}"""
        )


@contextmanager
def chromium(profile):
    # Chromium takes the protocol on descriptors 3 and 4. Its sandbox does not start in a container.
    command = [
        *("sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", CHROMIUM),
        *("--headless", "--no-sandbox", "--remote-debugging-pipe", f"--user-data-dir={profile}"),
        *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield Page(process)
        finally:
            process.terminate()
