"""Takes a seat in a room, and plays at random: python3 examples/bot.py INVITATION"""

import json
import random
import re
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ROOM, TOKEN = re.sub("/?#room=", "/api/rooms/", sys.argv[1]), secrets.token_hex(16)


def call(path: str = "", **body: Any) -> Any:
    data = json.dumps(body).encode() if body else None
    request = Request(ROOM + path, data, {"Authorization": f"Bearer {TOKEN}"})
    while True:  # These requests can safely be sent again.
        try:
            return json.load(urlopen(request, timeout=10))
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 429:
                return json.load(error)
            time.sleep(1)


if "error" in (seat := call("/seats", name="Bot", token=TOKEN)):
    sys.exit(seat["error"])
while (state := call())["shares"] is None:
    if state["choices"] and state["to_move"] == state["you"]:
        call("/actions", revision=state["revision"], action="white")
    elif state["to_move"] == state["you"] and (moves := call("/moves")["moves"]):
        call("/moves", revision=state["revision"], move=random.choice(moves))
    time.sleep(0.2)
print("The bot's share:", state["shares"][state["you"] - 1])
