"""The stand-in's HTTP routes."""

import json
import time

from aiohttp import web

from tests.standin import payloads

_REPLY, _THINKING, _UPDATE = 4, 5, 7


def answer(data, status=200):
    # discord.py takes a content type with a charset for text, and a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def error(status, code=0):
    return answer({"message": "Stand-in says no", "code": code, "retry_after": 0.05}, status)


class Api:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = {}

    def routes(self):
        commands, message = "/applications/{app}/commands", "/channels/{channel}/messages/{message}"
        original = "/webhooks/{app}/{token}/messages/@original"
        pin = "/channels/{channel}/messages/pins/{message}"
        table = [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("GET", "/users/@me", lambda *_: payloads.user(payloads.BOT)),
            ("GET", "/oauth2/applications/@me", lambda *_: payloads.application()),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", commands, lambda *_: self._discord.commands),
            ("PUT", commands, self._sync),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", original, self._edit),
            ("DELETE", original, self._delete),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("PUT", pin, lambda path, _: self._pin(path, True)),
            ("DELETE", pin, lambda path, _: self._pin(path, False)),
            (
                "POST",
                "/users/@me/channels",
                lambda _, b: payloads.dm_channel(int(b["recipient_id"])),
            ),
            (
                "GET",
                "/channels/{channel}",
                lambda at, _: self._discord.channels[int(at["channel"])],
            ),
            ("GET", "/guilds/{guild}", self._guild),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
        ]
        return [web.route(verb, f"/api/v10{path}", self._served(f)) for verb, path, f in table]

    def _served(self, function):
        async def handle(request):
            try:
                body = await _body_of(request)
            except ConnectionError:
                return error(400)
            by_token = "token" in request.match_info
            if not by_token and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                return error(401)
            fault = next((each for each in self._discord.faults if each.matches(request)), None)
            if fault:
                fault.hits += 1
                self._discord.changed()
                if not fault.status:
                    await fault.release.wait()
                elif not fault.lands:
                    return error(fault.status, fault.code)
            result = function(request.match_info, body)
            self._discord.changed()
            if fault and fault.status:
                return error(fault.status, fault.code)
            return result if isinstance(result, web.Response) else answer(result)

        return handle

    def _gateway(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._discord.gateway_url, "shards": 1, "session_start_limit": limit}

    def _sync(self, _, commands):
        discord = self._discord
        discord.syncs += 1
        stamp = {"application_id": str(payloads.APPLICATION), "version": str(discord.new_id())}
        discord.commands = [each | stamp | {"id": str(discord.new_id())} for each in commands]
        return discord.commands

    def _guild(self, path, _):
        known = int(path["guild"]) == self._discord.guild
        return payloads.guild(self._discord.guild) if known else error(404, 10004)

    def _member(self, path, _):
        user = int(path["user"])
        return error(404, 10007) if user in self._discord.left else self._discord.member_of(user)

    def _call(self, path):
        return self._discord.calls[int(path["token"].rpartition("-")[2])]

    def _callback(self, path, body):
        call = self._call(path)
        if call.callback is not None:
            return error(400, 40060)
        call.callback, data = body, body.get("data") or {}
        call.latency.set_result(time.perf_counter() - call.sent_at)
        if body["type"] in (_REPLY, _THINKING):
            call.original = self._discord.add_message(call.channel, data)
            call.original.thinking = body["type"] == _THINKING
            call.replies.append(call.original)
        elif body["type"] == _UPDATE:
            call.original.body |= data
        return {"interaction": {"id": str(call.id), "type": call.payload["type"]}}

    def _follow_up(self, path, body):
        call = self._call(path)
        if call.callback is None:
            return error(404, 10015)
        if call.original and call.original.thinking:
            # As on Discord, it takes the place of "thinking", and is as visible as that was.
            call.original.body = body | {"flags": call.original.body.get("flags")}
            call.original.thinking = False
            return call.original.payload()
        call.replies.append(self._discord.add_message(call.channel, body))
        return call.replies[-1].payload()

    def _post(self, path, body):
        key = (path["channel"], body["nonce"])
        if key not in self._nonces:
            self._nonces[key] = self._discord.add_message(int(path["channel"]), body)
        return self._nonces[key].payload()

    def _message(self, path):
        if "token" in path:
            found = self._call(path).original
        else:
            found = self._discord.messages.get(int(path["message"]))
        return None if found is None or found.deleted else found

    def _edit(self, path, body):
        if (message := self._message(path)) is None:
            return error(404, 10008)
        message.body, message.thinking = message.body | body, False
        message.edits += 1
        return message.payload()

    def _delete(self, path, _):
        if (message := self._message(path)) is None:
            return error(404, 10008)
        message.deleted = True
        return web.Response(status=204)

    def _pin(self, path, pinned):
        if (message := self._message(path)) is None:
            return error(404, 10008)
        message.pinned = pinned
        return web.Response(status=204)


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "null")
