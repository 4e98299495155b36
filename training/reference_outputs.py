"""Stores what the transformers library makes of some texts, for tests/language/test_graph.py.

    python training/reference_outputs.py

It needs torch and transformers. The models run in float32 with no adapter, so the files change
only when a model is added or pinned to another revision.
"""

from pathlib import Path

import torch
from safetensors.numpy import save_file
from transformers import AutoModel, AutoTokenizer

from reportgen.language.networks.downloads import DEBERTA, MINILM, Model
from reportgen.language.networks.weights import LONGEST

FOLDER = Path(__file__).parents[1] / "tests" / "language" / "reference_outputs"
LENGTHS = (3, 8, 41, LONGEST)  # in word pieces, with the opening and closing marks
TEXTS = (
    "Parking is not the problem. The bus was late on four days out of five, and nobody at the "
    "depot could tell us why. My mother is 83 and cannot stand at a stop with no seat or shelter, "
    "so she has given up her Tuesday class. If the council has £2 million to spend, please mend "
    "the pavements first, then light the path behind the school. I doubt that a new roundabout "
    "would help anyone who walks. The library staff were wonderful when we asked for the plans, "
    "but the drawings were too small to read. Could the next meeting be held in the evening, when "
    "people who work can come? We would gladly bring our neighbours.",
    "Yes, I agree with most of it! Our team moved to the new system in March and it saves about "
    "an hour a day, although the search is still slow and the export loses every accent. Training "
    "was rushed: two sessions, both online, neither recorded. Managers say that they listen, yet "
    "the same three questions have gone unanswered since last year. What happens to part-time "
    "staff? Who pays for equipment at home? Why was the canteen closed? I would rather have honest "
    "bad news than another cheerful newsletter. On the other hand, my colleagues are kind, the "
    "work matters, and I have no plans to leave before the project is finished in 2030.",
)
# The dense layers whose inputs the graph rounds to 8 bits, by their names in the library.
ROUNDED = {
    "attention.self.query": "query",
    "attention.output.dense": "attended",
    "intermediate.dense": "up",
    "output.dense": "down",
}


def reference_outputs(model: Model) -> dict[str, torch.Tensor]:
    """`LENGTH.pieces` and `LENGTH.states` of each batch, and each rounded layer's `NAME.range`."""
    reference = AutoModel.from_pretrained(
        model.repository, revision=model.revision, dtype=torch.float32
    ).eval()
    tensors = {}

    def measure_range(name: str, module: torch.nn.Module) -> None:
        def measure(_module, inputs):
            largest = inputs[0].abs().amax(dim=(0, 1))
            tensors[name] = torch.maximum(largest, tensors.get(name, largest))

        module.register_forward_pre_hook(measure)

    for number, layer in enumerate(reference.encoder.layer):
        for path, module in layer.named_modules():
            if part := ROUNDED.get(path.removesuffix("_proj")):
                measure_range(f"{number}.{part}.range", module)

    tokenizer = AutoTokenizer.from_pretrained(model.repository, revision=model.revision)
    for length in LENGTHS:
        pieces = torch.tensor(tokenizer(list(TEXTS), truncation=True, max_length=length).input_ids)
        assert pieces.shape[1] == length, "The texts are too short."
        with torch.no_grad():
            states = reference(pieces).last_hidden_state
        tensors[f"{length}.pieces"] = pieces
        tensors[f"{length}.states"] = states.half()  # far finer than the graph's 8 bits
    return tensors


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for model in MINILM, DEBERTA:
        arrays = {name: tensor.numpy() for name, tensor in reference_outputs(model).items()}
        save_file(arrays, FOLDER / f"{model.name}.safetensors")
