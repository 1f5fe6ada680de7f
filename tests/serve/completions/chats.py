"""A chat client that keeps its own history, on the official package."""

import json

import httpx
import openai

DINNER = "What should I cook for dinner?"
ROSES = "When do roses flower?"
NOTE = "Write a note to my friend Tobias."


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def sent(body):
    """The messages of a request, without the system prompt."""
    return json.loads(body)["messages"][1:]


class Client:
    def __init__(self, sidecar):
        self.memory = sidecar.memory
        self.history = []
        http = httpx.Client(trust_env=False, verify=False)
        self.api = openai.OpenAI(
            base_url=f"{sidecar.url}/v1", api_key=sidecar.token, max_retries=0, http_client=http
        )

    def create(self, messages, model="any", **given):
        return self.api.chat.completions.create(model=model, messages=messages, **given)

    def send(self, *messages, **given):
        """Adds them to the history, and then the reply."""
        self.history += messages
        completion = self.create(self.history, **given)
        self.history.append(completion.choices[0].message.model_dump(exclude_none=True))
        return completion

    def say(self, text, **given):
        return self.send(user(text), **given).choices[0].message.content

    def stored(self, role, status="current"):
        return [each.text for each in self.memory.records("message", status) if each.role == role]
