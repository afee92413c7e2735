"""Each fault of a server is handled, or ends in a message that says what to do."""

import pytest

from pager_live.errors import Fault, Refusal
from pager_live.models.client import RETRIES, Client
from pager_live.models.server import Server, ServerDown
from pager_live.runs.exchange import Exchange, Message
from tests.models.mock import DRIP, HANG, Mock, Raw, completion, error

TEXT = [Message(role="user", text="hello")]
PICTURE = [Message(role="user", text="hello", picture="AAAA")]
KEY = "sk-test-0123456789"


def ask(server: Server, messages=TEXT, log=lambda _: None) -> Exchange:
    return Client(server, log).ask("steps", messages, {"type": "object"})


def test_the_first_model_is_asked_under_the_schema(mock: Mock) -> None:
    exchange = ask(mock.says(steps="{}").server, PICTURE)
    (body,) = mock.asked
    assert (body["model"], body["temperature"]) == ("first", 0)
    assert body["response_format"]["json_schema"]["schema"] == {"type": "object"}
    assert body["messages"][0]["content"][1]["image_url"]["url"] == "data:image/png;base64,AAAA"
    assert (exchange.reply, exchange.prompt_tokens, exchange.completion_tokens) == ("{}", 7, 3)


@pytest.mark.parametrize(
    "typed", ["http://{}", "{}", " http://{}/v1/ ", "http://{}/v1/chat/completions"]
)
def test_an_address_may_be_typed_in_several_ways(mock: Mock, typed: str) -> None:
    assert Server(typed.format(mock.url.split("/")[2])).base == mock.url


@pytest.mark.parametrize("typed", ["ftp://a", "http://", "http://a:b"])
def test_what_is_no_address_is_refused(typed: str) -> None:
    with pytest.raises(Refusal, match="--model-url"):
        _ = Server(typed).base


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_passing_error_is_retried(mock: Mock, status: int) -> None:
    assert ask(mock.says(steps=[error(status, "busy"), "{}"]).server).reply == "{}"


@pytest.mark.parametrize(
    ("answer", "code", "advice", "down"),
    [
        (error(429, "slow down"), "model_busy", "Wait", True),
        (error(502, "bad gateway"), "model_failed", "server's log", True),
        (error(401, "who?"), "model_key", "PAGER_LIVE_API_KEY", False),
        (error(404, "no such model"), "model_unknown", "first, second", False),
        (error(400, "maximum context length is 2048"), "prompt_too_long", "--max-model-len", False),
        (error(400, "x is not a multimodal model"), "model_no_pictures", "builtin", False),
        (error(500, "image input is not supported"), "model_no_pictures", "builtin", False),
        (Raw(200, "<html>a web page</html>"), "model_failed", "OpenAI-compatible", False),
        (Raw(200, {"error": {"message": "busy"}}), "model_failed", "busy", True),
        (Raw(200, {"choices": []}), "model_failed", "OpenAI-compatible", False),
    ],
)
def test_a_lasting_error_says_what_to_do(mock: Mock, answer, code, advice, down) -> None:
    with pytest.raises(Fault, match=advice) as raised:
        ask(mock.says(steps=answer).server, PICTURE)
    assert (raised.value.code, isinstance(raised.value, ServerDown)) == (code, down)
    assert len(mock.asked) <= 1 + RETRIES


def test_a_wrong_path_is_told(mock: Mock) -> None:
    with pytest.raises(Fault, match="ends in /v1"):
        ask(Server(mock.url.replace("v1", "api")))


@pytest.mark.parametrize("slowly", [HANG, DRIP])
def test_a_server_that_is_slow_or_gone_is_down(mock: Mock, slowly) -> None:
    with pytest.raises(ServerDown, match="--model-timeout"):
        ask(Server(mock.says(steps=slowly).url, "first", timeout=0.3))
    mock.close()
    with pytest.raises(ServerDown, match="Start it"):
        ask(mock.server)


@pytest.mark.parametrize("parameter", ["response_format", "temperature"])
def test_a_parameter_that_the_server_lacks_is_left_out(mock: Mock, parameter: str) -> None:
    client = Client(mock.says(steps=[error(400, f"{parameter} is unknown"), "{}"]).server, print)
    for _ in range(2):
        assert client.ask("steps", TEXT, {}).reply == "{}"
    assert [parameter in body for body in mock.asked] == [True, False, False]


def test_a_reply_that_was_cut_off_is_marked(mock: Mock) -> None:
    assert ask(mock.says(steps=completion('{"ste', "length")).server).cut_off


def test_the_key_is_sent_and_never_kept(mock: Mock, monkeypatch) -> None:
    monkeypatch.setenv("PAGER_LIVE_API_KEY", KEY)
    log: list[Exchange] = []
    mock.says(steps=[f"my key is {KEY}", error(401, f"无效的令牌{KEY}已过期")])
    ask(mock.server, log=log.append)
    with pytest.raises(Fault) as raised:
        ask(mock.server, log=log.append)
    assert mock.headers[0]["authorization"] == f"Bearer {KEY}"
    assert len(log) == 2
    assert KEY not in raised.value.message + "".join(e.model_dump_json() for e in log)


def test_a_badly_pasted_key_is_refused_unshown(mock: Mock, monkeypatch) -> None:
    monkeypatch.setenv("PAGER_LIVE_API_KEY", f"{KEY}\u200b")
    with pytest.raises(Refusal, match="Paste it again") as raised:
        ask(mock.server)
    assert KEY not in raised.value.message


def test_what_is_set_for_openai_stays_at_home(mock: Mock, monkeypatch) -> None:
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: Bearer theirs\nX-Team: theirs")
    monkeypatch.setenv("OPENAI_ORG_ID", "theirs")
    ask(Server(f"{mock.says(steps='{}').url}?api-version=1"))
    assert mock.headers and "theirs" not in str(mock.headers)


def test_a_reply_may_come_in_parts(mock: Mock) -> None:
    parts = [{"type": "thinking"}, {"type": "text", "text": "{"}, {"type": "text", "text": "}"}]
    assert ask(mock.says(steps=completion(parts)).server).reply == "{}"


def test_no_other_secret_is_sent_or_shown(mock: Mock, monkeypatch) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ask(mock.says(steps="{}").server)
    assert KEY not in str(mock.headers)
    assert "hunter2" not in str(Server(mock.url.replace("//", "//me:hunter2@") + "?key=hunter2"))
