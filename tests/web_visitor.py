"""`sweepcore web` as its own process, and someone who uses its page."""

import base64
import http.client
import json
import re
import subprocess
import sys

from browser import Tab

_BUTTONS = {"left": 1, "right": 2, "middle": 4}
_SHOWN = "section:not([hidden])"


class Server:
    def __init__(self, *arguments, port=0):
        command = [sys.executable, "-m", "sweepcore", "web", "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(
            [*command, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        line = self.process.stdout.readline()
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/\S*", line)
        assert found, line + self.process.stderr.read()
        self.address, self.origin, self.port = found[0], found[1], int(found[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """It must have had nothing to complain of."""
        if not self.process.stderr.closed:
            self.process.kill()
            assert self.process.communicate()[1] == ""

    def send(self, method, path, body=None, **headers):
        """The connection, on which the answer will come."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection

    def request(self, *arguments, **headers):
        connection = self.send(*arguments, **headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, name, body=None, **fields):
        """As the page does. A refusal is {"error": message}."""
        body = json.dumps(fields) if body is None else body
        response = self.request("POST", f"/api/{name}", body, Origin=self.origin)
        assert response.status in (200, 422), response.body
        is_json = response.headers["Content-Type"] == "application/json"
        return json.loads(response.body) if is_json else response.body


class Visitor(Tab):
    """Cells are (row, col) of the board that is in sight."""

    def spot(self, row, col):
        cell = f"document.querySelector('{_SHOWN} .board').children[{row + 1}].children[{col + 1}]"
        return self.driver.execute_script(
            f"const cell = {cell}; cell.scrollIntoView({{block: 'nearest', inline: 'nearest'}});"
            " const box = cell.getBoundingClientRect();"
            " return {x: box.x + box.width / 2, y: box.y + box.height / 2};"
        )

    def mouse(self, cell, *steps):
        """Moves to the cell. Then "+left" presses that button, and "-left" lets it go."""
        spot, held = self.spot(*cell), getattr(self, "held", 0)
        event = {"type": "mouseMoved", "buttons": held, **spot}
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        for step in steps:
            self.held = held = held ^ _BUTTONS[step[1:]]
            kind = "mousePressed" if step[0] == "+" else "mouseReleased"
            event = {"type": kind, "button": step[1:], "buttons": held, "clickCount": 1, **spot}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def hit(self, cell, button="left"):
        self.mouse(cell, f"+{button}", f"-{button}")

    def touch(self, cell=None):
        """Puts a finger on the cell or, with none, lifts it."""
        kind, points = ("touchStart", [self.spot(*cell)]) if cell else ("touchEnd", [])
        self.driver.execute_cdp_cmd(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
        )

    def tap(self, cell):
        """Both events are made at once, so that a busy machine cannot turn it into a hold."""
        self.driver.execute_script(
            """const { x, y } = arguments[0], target = document.elementFromPoint(x, y);
            const touch = { clientX: x, clientY: y, pointerType: "touch", isPrimary: true };
            for (const type of ["pointerdown", "pointerup"]) {
              target.dispatchEvent(new PointerEvent(type, { ...touch, bubbles: true }));
            }""",
            self.spot(*cell),
        )

    def bring(self, content, how="paste"):
        """Pastes or drops text, or bytes as a file."""
        is_text = isinstance(content, str)
        self.driver.execute_script(
            """const [text, isText, how] = arguments, data = new DataTransfer();
            const bytes = () => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
            if (isText) data.setData("text/plain", text);
            else data.items.add(new File([bytes()], "x"));
            const Kind = how === "paste" ? ClipboardEvent : DragEvent;
            const given = { clipboardData: data, dataTransfer: data, bubbles: true };
            document.body.dispatchEvent(new Kind(how, given));""",
            content if is_text else base64.b64encode(content).decode(),
            is_text,
            how,
        )

    def fill(self, selector, text):
        """Types over what a box holds, and leaves it."""
        self.value("document.querySelector(arguments[0]).focus()", selector)
        self.value("document.activeElement.select()")
        self.press(text or "DELETE")
        self.value("document.activeElement.blur()")

    def reload(self):
        self.driver.refresh()
        self.wait("document.querySelector('[data-ready]')")

    def faces(self):
        faces = "[...e.querySelectorAll('.cell')].map((cell) => cell.dataset.face).join('')"
        return " ".join(self.each(f"{_SHOWN} .row", faces))

    def places(self, selector):
        """Of the board's cells that match."""
        index = "[...e.parentElement.children].indexOf(e) - 1"
        place = f"[((e) => {index})(e.parentElement), {index}]"
        return [tuple(at) for at in self.each(f"{_SHOWN} .row > {selector}", place)]

    def pins(self, kind, over=".board"):
        cols = len(self.each(f"{_SHOWN} .ruler > *", "0"))
        cells = self.each(f"{_SHOWN} {over} .pin[data-kind={kind}]", "Number(e.dataset.cell)")
        return [divmod(cell, cols) for cell in cells]

    def words(self, selector):
        """What can be seen of an element's text, with plain spaces."""
        [text] = self.each(selector, "e.checkVisibility() ? e.innerText : ''")
        return " ".join(text.split())

    def until(self, look, wanted):
        """Waits until `look()` gives `wanted`, and shows what it gave if it never does."""
        from selenium.common import TimeoutException
        from selenium.webdriver.support.wait import WebDriverWait

        try:
            WebDriverWait(self.driver, 30, 0.05).until(lambda _: look() == wanted)
        except TimeoutException:
            assert look() == wanted

    def sees(self, drawing):
        self.until(self.faces, drawing)

    def reads(self, selector, text):
        self.until(lambda: text if text in (words := self.words(selector)) else words, text)
