"""A transformers VLM with a LoRA adapter. It writes each action as text."""

import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
import transformers
from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
from PIL import Image
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import cross_entropy, pad
from torch.nn.utils.rnn import pad_sequence

from pager_live.errors import Fault, Refusal
from pager_live.executors.learned.learner import Candidate, Frame, Learner, Tokens, drawn
from pager_live.executors.learned.saved import VlmDesign
from pager_live.executors.policy import Observation, Unparsed
from pager_live.executors.wording import Wording
from pager_live.screen.moves import Move

MOST_TOKENS = 64
ABSENT = -100


class Adapted(Learner):
    design: VlmDesign

    def __init__(self, design: VlmDesign) -> None:
        """Raises a Refusal or a Fault."""
        super().__init__()
        self.design, self._wording = design, Wording(design.profile)
        auto: Any = transformers
        try:
            self._processor = auto.AutoProcessor.from_pretrained(design.base, **design.processor)
            base = auto.AutoModelForImageTextToText.from_pretrained(design.base, dtype=design.dtype)
        except (OSError, ValueError, ImportError) as error:
            why = " ".join(str(error).split())[:300]
            raise Fault("download_failed", f"{design.base} could not be loaded: {why}") from error
        lora = LoraConfig(r=design.rank, lora_alpha=2 * design.rank, target_modules=design.modules)
        try:
            self.model: Any = get_peft_model(base, lora)
        except ValueError as error:
            raise Refusal("bad_input", f"The recipe's modules do not fit: {error}") from error
        ends = base.generation_config.eos_token_id or []
        self._ends = {self._processor.tokenizer.eos_token_id, *torch.tensor(ends).view(-1).tolist()}

    def spell(self, seen: Observation, move: Move, frame: Frame | None) -> Tokens:
        """As the chat template ends a reply, up to the token that stops it."""
        asked = [self._wording.message(seen)]
        said = [{"type": "text", "text": self.design.profile.written(move)}]
        whole = self._processor.apply_chat_template(
            [*asked, {"role": "assistant", "content": said}]
        )
        prompt = self._processor.apply_chat_template(asked, add_generation_prompt=True)
        reply = whole.removeprefix(prompt)
        return self._ended(self._processor.tokenizer.encode(reply, add_special_tokens=False))

    def draw(
        self, seen: Sequence[Observation], count: int, temperature: float, dice: torch.Generator
    ) -> list[list[Candidate]]:
        return [[*map(self._read, self._replies(s, count, temperature, dice))] for s in seen]

    def forward(self, seen: Sequence[Observation], tokens: Sequence[Sequence[Tokens]]) -> Tensor:
        longest, found = max(len(each) for group in tokens for each in group), []
        for state, group in zip(seen, tokens, strict=True):
            given = pad_sequence([*map(torch.tensor, group)], True, ABSENT).to(self.device)
            first, cache = self._prompted(state, len(group))
            rest = self.model(input_ids=given.clamp(min=0), cache=cache).logits
            logits = torch.cat([first[:, None], rest[:, :-1]], 1).float()
            losses = cross_entropy(logits.flatten(0, 1), given.flatten(), reduction="none")
            found.append(pad(-losses.view_as(given), (0, longest - given.shape[1])))
        return torch.stack(found)

    def _inputs(self, seen: Observation) -> Any:
        asked = [self._wording.message(seen)]
        text = self._processor.apply_chat_template(asked, add_generation_prompt=True)
        images = [Image.open(io.BytesIO(png)) for png in self._wording.pictures(seen)]
        return self._processor(text=[text], images=[images], return_tensors="pt").to(self.device)

    def _prompted(self, seen: Observation, count: int) -> tuple[Tensor, Any]:
        """The prompt and its pictures are gone through once, for all the candidates."""
        made = self.model(**self._inputs(seen), use_cache=True, logits_to_keep=1)
        made.cache.batch_repeat_interleave(count)
        return made.logits[:, -1].expand(count, -1), made.cache

    def _replies(
        self, seen: Observation, count: int, temperature: float, dice: torch.Generator
    ) -> list[Tokens]:
        logits, cache = self._prompted(seen, count)
        replies: list[list[int]] = [[] for _ in range(count)]
        for _ in range(self.design.profile.max_tokens or MOST_TOKENS):
            chosen = drawn(logits, temperature, dice)
            for reply, token in zip(replies, chosen.tolist(), strict=True):
                reply.append(token)
            if all(self._ends.intersection(reply) for reply in replies):
                break
            logits = self.model(input_ids=chosen[:, None], cache=cache).logits[:, -1]
        return [*map(self._ended, replies)]

    def _ended(self, tokens: list[int]) -> Tokens:
        end = next((k for k, token in enumerate(tokens) if token in self._ends), len(tokens))
        return (*tokens[: end + 1],)

    def _read(self, tokens: Tokens) -> Candidate:
        with suppress(Unparsed):
            reply = self._processor.tokenizer.decode(tokens, skip_special_tokens=True)
            return Candidate(tokens, self.design.profile.read(reply))
        return Candidate(tokens, None)

    def save(self, folder: Path) -> None:
        """In peft's own form, which vLLM loads."""
        self.model.save_pretrained(folder, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # an empty template

    def load(self, weights: Path) -> None:
        message = f"{weights} is damaged, or not this policy's."
        try:
            outcome: Any = set_peft_model_state_dict(self.model, load_file(weights))
            if outcome.unexpected_keys or any("lora_" in key for key in outcome.missing_keys):
                raise Refusal("bad_input", message)
        except (SafetensorError, RuntimeError, OSError) as error:
            raise Refusal("bad_input", message) from error
