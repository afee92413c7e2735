"""The LoRA policy. Its base here is a small random model, with SmolVLM's own processor."""

from pathlib import Path

import pytest
import torch
import transformers
from peft import get_peft_model

from pager_live.executors.learned.adapted import Adapted
from pager_live.executors.learned.saved import trained_policy
from pager_live.executors.policy import Unparsed
from pager_live.training.checkpoints import trainable
from pager_live.training.recipe import Recipe
from pager_live.training.rl import Group, Reinforced
from pager_live.training.steps import files_in, read_turns
from pager_live.training.tuning import Tuning

SMALL = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}


@pytest.fixture(scope="module")
def recipe(tmp_path_factory) -> Recipe:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    shipped, base = Recipe.named("smolvlm"), tmp_path_factory.mktemp("base")
    config = transformers.AutoConfig.from_pretrained(shipped.policy.base)
    config.vision_config.update(SMALL | {"num_attention_heads": 2})
    config.text_config.update(SMALL | {"num_attention_heads": 2, "num_key_value_heads": 2})
    transformers.AutoModelForImageTextToText.from_config(config, dtype="float32").save_pretrained(
        base
    )
    transformers.AutoProcessor.from_pretrained(shipped.policy.base).save_pretrained(base)
    profile = shipped.policy.profile.model_copy(update={"max_tokens": 4})
    design = {"base": str(base), "dtype": "float32", "profile": profile}
    return shipped.model_copy(update={"policy": shipped.policy.model_copy(update=design)})


def test_an_action_is_spelt_as_it_is_read(few: Path, recipe: Recipe) -> None:
    learner, turn = Adapted(recipe.policy), read_turns(files_in([few])[0])[2]
    tokens = learner.spell(turn.seen, turn.action, None)
    assert learner._read(tokens).move == turn.action
    assert learner._processor.tokenizer.decode(tokens[-1]) == "<end_of_utterance>"


def whole(learner: Adapted, inputs: dict, tokens: tuple[int, ...]) -> torch.Tensor:
    """The tokens' log-probabilities, from one pass over the prompt and the reply."""
    longer = {"input_ids": torch.tensor([tokens])}
    longer |= {"attention_mask": torch.ones(1, len(tokens), dtype=torch.long)}
    longer |= {"mm_token_type_ids": torch.zeros(1, len(tokens), dtype=torch.long)}
    given = {k: torch.cat([v, longer[k]], 1) if k in longer else v for k, v in inputs.items()}
    logits = learner.model(**given).logits[0, -len(tokens) - 1 : -1]
    return logits.log_softmax(-1)[range(len(tokens)), tokens]


def as_qwen(learner: Adapted) -> dict:
    """Qwen3-VL's architecture, which numbers a picture's positions in its own way."""
    rope = {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 3, 3]}
    text = SMALL | {"num_attention_heads": 2, "num_key_value_heads": 2, "head_dim": 16}
    vision = {"depth": 1, "hidden_size": 32, "intermediate_size": 32, "num_heads": 2}
    config = transformers.Qwen3VLConfig(
        text_config=text | {"vocab_size": 100, "rope_parameters": rope, "initializer_range": 0.3},
        vision_config=vision | {"out_hidden_size": 32, "deepstack_visual_indexes": [0]},
        image_token_id=90,
        vision_start_token_id=91,
    )
    lora = learner.model.peft_config["default"]
    learner.model = get_peft_model(transformers.Qwen3VLForConditionalGeneration(config), lora)
    ids = torch.tensor([[1, 2, 91, *[90] * 6, 92, 3]])
    return {
        "input_ids": ids,
        "attention_mask": torch.ones_like(ids),
        "mm_token_type_ids": (ids == 90).long(),
        "pixel_values": torch.randn(24, 1536),
        "image_grid_thw": torch.tensor([[1, 4, 6]]),
    }


@pytest.mark.parametrize("family", ["smolvlm", "qwen3-vl"])
def test_candidates_that_share_a_prompt_are_scored_as_if_alone(few, recipe, family) -> None:
    learner, seen = Adapted(recipe.policy), read_turns(files_in([few])[0])[2].seen
    inputs = as_qwen(learner) if family == "qwen3-vl" else dict(learner._inputs(seen))
    learner._inputs = lambda _: inputs
    candidates = [(11, 12, 13, 14), (15, 16)]
    (shared,) = learner([seen], [candidates])
    for found, tokens in zip(shared, candidates, strict=True):
        assert torch.allclose(found[: len(tokens)], whole(learner, inputs, tokens), atol=1e-4)
    assert shared[1, 2:].tolist() == [0, 0]


def test_rl_favours_the_better_of_two_replies(few: Path, recipe: Recipe) -> None:
    learner, seen = Adapted(recipe.policy), read_turns(files_in([few])[0])[0].seen
    group, weights = Group(seen, [(11, 12), (13, 14)], [1.0, 0.0]), trainable(learner)
    anchor = {name: weight.detach().clone() for name, weight in weights.items()}
    rl = Reinforced(learner, anchor, recipe.rl, recipe.reward)
    before, _ = rl.loss(learner, [group])
    before.backward()
    torch.optim.Adam(weights.values(), 0.01).step()
    after, measures = rl.loss(learner, [group])
    assert after < before and measures["kl"] > 0


def test_it_is_tuned_saved_and_loaded(few: Path, recipe: Recipe, tmp_path: Path) -> None:
    turn = read_turns(files_in([few])[0])[0]
    tuned = Tuning("sft", recipe, updates=4).run([few], tmp_path / "sft")
    likelihoods = [
        learner([turn.seen], [[learner.spell(turn.seen, turn.action, None)]]).sum()
        for learner in (Adapted(recipe.policy), tuned.learner())
    ]
    assert likelihoods[1] > likelihoods[0]
    assert (tuned.folder / "adapter_config.json").is_file()
    with pytest.raises(Unparsed):  # four tokens of a random model are no action
        trained_policy("vlm", tuned.folder).act(turn.seen)
