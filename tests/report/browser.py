"""Headless browsers: Chromium over the DevTools protocol on a pair of pipes, Firefox over WebDriver BiDi."""

import json
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from itertools import count
from threading import Thread

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Page:
    def __init__(self):
        self._ids = count(1)
        self.events = []

    def _receive(self):
        self.events.append(json.loads(self._read()))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params}
        self._send(request)
        while (reply := self._receive()).get("id") != request["id"]:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map(node => node.textContent)")

    def click(self, selector):
        self.run(f"document.querySelector({selector!r}).click()")

    def enter(self, selector, value):
        field = f"Object.assign(document.querySelector({selector!r}), {{value: {json.dumps(value)}}})"
        self.run(f"{field}.dispatchEvent(new Event('input'))")

    def travel(self, steps):
        """Press Back or Forward."""
        self.run(f"new Promise(done => {{ onpopstate = () => setTimeout(done); history.go({steps}) }})")


class Chromium(Page):
    def __init__(self, process):
        super().__init__()
        self._process = process
        self._unread = b""
        self._session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def _read(self):
        while b"\0" not in self._unread:
            data = self._process.stdout.read1()
            assert data, "Chromium has gone"
            self._unread += data
        message, _, self._unread = self._unread.partition(b"\0")
        return message

    def _send(self, request):
        self._process.stdin.write(json.dumps(request | self._session).encode() + b"\0")
        self._process.stdin.flush()

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def run(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def press(self, key):
        code = {"ArrowRight": 39, "Enter": 13}[key]
        text = {"text": "\r"} if key == "Enter" else {}
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, **text)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def resize(self, width, height=900):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def errors(self):
        return self.seen("Runtime.exceptionThrown", "Log.entryAdded")

    def requests(self):
        return [each["request"]["url"] for each in self.seen("Network.requestWillBeSent")]

    def screenshot(self):
        return b64decode(self.call("Page.captureScreenshot")["data"])

    def pdf(self):
        return b64decode(self.call("Page.printToPDF")["data"])


class Firefox(Page):
    def __init__(self, socket):
        super().__init__()
        self._socket = socket
        self.call("session.new", capabilities={})
        self._context = {"context": self.call("browsingContext.create", type="tab")["context"]}
        events = ["log.entryAdded", "network.beforeRequestSent"]
        self.call("session.subscribe", events=events, contexts=[self._context["context"]])

    def _send(self, request):
        self._socket.send(json.dumps(request))

    def _read(self):
        return self._socket.recv()

    def open(self, path):
        self.call("browsingContext.navigate", url="about:blank", wait="complete", **self._context)
        self.events.clear()
        self.call("browsingContext.navigate", url=path.as_uri(), wait="complete", **self._context)

    def run(self, script):
        expression = f"Promise.resolve({script}).then(value => JSON.stringify(value ?? null))"
        result = self.call("script.evaluate", expression=expression, target=self._context, awaitPromise=True)
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def press(self, key):
        value = {"ArrowRight": "\ue014", "Enter": "\ue006"}[key]
        strokes = [{"type": stroke, "value": value} for stroke in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.call("input.performActions", actions=[keyboard], **self._context)

    def resize(self, width, height=900):
        self.call("browsingContext.setViewport", viewport={"width": width, "height": height}, **self._context)

    def errors(self):
        return self.seen("log.entryAdded")

    def requests(self):
        # Its own form controls load a font from a data address.
        urls = (each["request"]["url"] for each in self.seen("network.beforeRequestSent"))
        return [url for url in urls if not url.startswith("data:font/")]

    def screenshot(self):
        return b64decode(self.call("browsingContext.captureScreenshot", **self._context)["data"])

    def pdf(self):
        return b64decode(self.call("browsingContext.print", **self._context)["data"])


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
            yield Chromium(process)
        finally:
            process.terminate()


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(
        'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);'
    )
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            # A full pipe would stop it.
            Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
