"""Plans a trip and books it with mock tools. The server never learns who is travelling.

python examples/agent.py                   # a scripted server on this machine; no account
python examples/agent.py BASE_URL MODEL    # with the key, if any, in INGLENOOK_API_KEY
"""

import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from inglenook import Assistant, Memory, Remote

Json = dict[str, Any]
TEXT, DATE = {"type": "string"}, {"type": "string", "format": "date"}


def tool(name: str, description: str, required: list[str], **properties: Json) -> Json:
    parameters = {"type": "object", "properties": properties, "required": required}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


SEARCH = tool("search_flights", "Finds flights.", ["destination"], destination=TEXT, date=DATE)
BOOK = tool(
    "book_flight",
    "Books a flight that a search has found.",
    ["flight", "passenger_name", "email"],
    flight=TEXT,
    passenger_name=TEXT,
    email={"type": "string", "format": "email"},
    seat={"enum": ["window", "aisle"]},
)
HOTELS = {
    name: tool(
        name,
        f"Books a hotel room with {name.title()}.",
        ["city", "check_in", "nights", "guest_name"],
        city=TEXT,
        check_in=DATE,
        nights={"type": "integer"},
        guest_name=TEXT,
        breakfast={"type": "boolean"},
    )
    for name in ("roomly", "staywell")
}


def run(name: str, arguments: Json) -> Json:
    """The app's side. The SDK never runs a tool."""
    print(f"  {name}({json.dumps(arguments)})")
    if name == "search_flights":
        return {"flights": [{"flight": "XA204", "leaves": "09:40", "euros": 89}]}
    return {"status": "confirmed", **arguments}


def book_a_trip(memory: Memory, remote: Remote) -> None:
    for fact in ("My name is Marta Quill.", "My email is marta@quill.example."):
        memory.remember(fact, kind="fact")
    memory.remember("I always take an aisle seat.")
    memory.remember("I'm allergic to shellfish.")
    assistant = Assistant(memory, remote, interruption_cost=0.05, fallback=False)
    assistant.record_experience(
        "Book a hotel in Porto", tool="roomly", succeeded=False, lesson="It lost the booking."
    )

    print("# The server drafts a plan, and the device chooses.")
    plan = assistant.plan("Plan a weekend in Lisbon.")
    if plan.question:
        reply = plan.question.replies[0]  # an app would ask the user
        print(f"  {plan.question.text} {reply}")
        plan = assistant.clarify(plan, reply)
    print(plan.text)

    print("\n# The server calls tools, and the device fills in what is private.")
    action = assistant.act(
        "Book me a flight to Lisbon on 14 May.", [SEARCH, BOOK], allow_tools=["book_flight"]
    )
    while action.calls:
        results = {
            call.id: f"Not run. It lacks: {', '.join(call.missing)}"
            if call.missing
            else run(call.name, call.arguments)
            for call in action.calls
        }
        action = assistant.hand_back(action, results)
    print(action.answer.text)

    print("\n# The device picks a tool and its arguments, with no server.")
    request = "Book a hotel in Lisbon for two nights from 14 May, with breakfast."
    for lesson in assistant.lessons(request):
        print("  Last time:", " - ".join(lesson.text.splitlines()))
    trusted = assistant.rank_tools(HOTELS.values(), request)[0]
    arguments = assistant.fill_arguments(HOTELS[trusted], request)
    if arguments.missing:
        sys.exit(f"An app would now ask the user for: {', '.join(arguments.missing)}")
    booking = run(trusted, arguments.values)
    assistant.record_experience(request, tool=trusted, succeeded=booking["status"] == "confirmed")

    sent = [entry.body or "" for entry in memory.ledger()]
    leaked = [word for word in ("Marta", "quill", "allergic to") if word in "".join(sent)]
    print(f"\nRequests sent: {len(sent)}. Private words in them: {leaked or 'none'}.")


def option(text: str, suits: str, not_for: str) -> Json:
    return {"text": text, "suits": suits, "not_for": not_for}


PLAN = [
    {
        "step": "See the old town",
        "options": [
            option("Climb the steep lanes of Alfama on foot.", "keen walkers", "bad knees"),
            option("Ride tram 28 through the old town.", "an easy pace", "dislikes crowds"),
        ],
    },
    {
        "step": "Have dinner",
        "options": [
            option(
                "Share prawns and clams at a seafood hall.", "seafood fans", "shellfish allergy"
            ),
            option("Have roast vegetables and rice at a family tavern.", "most diets", ""),
        ],
    },
]


def scripted_reply(request: Json) -> Json:
    if "tools" not in request:
        return {"content": json.dumps({"kind": "plan", "steps": PLAN})}
    calls = [("search_flights", {"destination": "Lisbon"}), ("book_flight", {"flight": "XA204"})]
    done = sum(message["role"] == "tool" for message in request["messages"])
    if done == len(calls):
        return {"content": "You are booked on XA204, which leaves at 09:40."}
    function = {"name": calls[done][0], "arguments": json.dumps(calls[done][1])}
    return {"tool_calls": [{"id": f"call_{done}", "type": "function", "function": function}]}


class Script(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        choice = {"message": scripted_reply(request), "finish_reason": "stop"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def chosen_remote() -> Iterator[Remote]:
    if len(sys.argv) == 3:
        yield Remote(sys.argv[1], model=sys.argv[2], api_key=os.environ.get("INGLENOOK_API_KEY"))
        return
    if len(sys.argv) != 1:
        sys.exit(__doc__)
    with HTTPServer(("127.0.0.1", 0), Script) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Remote(f"http://127.0.0.1:{server.server_port}/v1", model="script")
        finally:
            server.shutdown()


if __name__ == "__main__":
    # A throwaway store. An app would keep one, opened by a passphrase or the keychain.
    with (
        chosen_remote() as remote,
        TemporaryDirectory() as folder,
        Memory.create(folder, key=secrets.token_bytes(32)) as memory,
    ):
        book_a_trip(memory, remote)
