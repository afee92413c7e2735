"""`pager-live mcp`, driven over stdio by the SDK's own client."""

import base64
import json
import re
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from pager_live import Plan
from tests.api.conversation import TALK, check_figure
from tests.api.test_public import in_a_loop


def test_the_conversation_and_a_plan_of_the_callers(tmp_path) -> None:
    arguments = ["-m", "pager_live", "mcp", "--out", str(tmp_path)]

    async def use() -> None:
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            await talk(client)
            await plan(client)

    in_a_loop(use())


async def talk(client: Client) -> None:
    assert (await client.call_tool("export", {"to": "svg"})).is_error
    for turn, (request, status) in enumerate(TALK.items()):
        answer = await client.call_tool("follow_up" if turn else "construct", {"request": request})
        words, picture = answer.content
        assert words.text.startswith(f"status: {status}")
        assert answer.is_error == (status == "refused") == ("at fault: sphere" in words.text)
        assert base64.b64decode(picture.data).startswith(b"\x89PNG")
    scene = (await client.call_tool("read_scene", {})).content[0].text
    assert "- A = point(-1,1), draggable" in scene and "tangent to the circle: holds" in scene
    words, _ = (await client.call_tool("export", {"to": "ggb"})).content
    check_figure(Path(re.match("Saved as (.*)", words.text)[1]))


async def plan(client: Client) -> None:
    [published] = (await client.read_resource("pager-live://schemas/plan")).contents
    assert json.loads(published.text) == Plan.model_json_schema()
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert "Step" in tools["construct_from_plan"].input_schema["$defs"]

    async def built(plan: dict, follow_up: bool = True) -> str:
        answer = await client.call_tool(
            "construct_from_plan", {"plan": plan, "follow_up": follow_up}
        )
        return answer.content[0].text

    steps = [{"name": "M", "op": "midpoint", "inputs": ["A", "B"]}]
    assert "no goals" in await built({"steps": steps})
    wrong = [{"predicate": "midpoint", "args": ["M", "A", "C"]}]
    assert "DOES NOT HOLD" in await built({"steps": steps, "goals": wrong})
    example = re.search(r'(?m)^\{"request.*', tools["construct_from_plan"].description)[0]
    assert re.match(r"(?s)status: verified.*claims:", await built(json.loads(example), False))
