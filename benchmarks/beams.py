"""Times a loaded causal namer's beam search beside transformers' own: python benchmarks/beams.py"""

import argparse
import statistics
import time

import torch

from radarcli.config import Settings
from radarcli.models.toolbox import Toolbox
from radarcli.naming.phrasing import Lines
from radarcli.naming.questions import Question
from radarcli.naming.retrieval import Example

BEAMS = 10
EXAMPLES = (
    Example("return the number of rows in the table, without its header", "count_rows"),
    Example("check whether the given path is a regular file that can be read", "is_readable"),
    Example("remove every entry that is older than the given time from the cache", "evict_expired"),
    Example("read the settings from a file and merge them with the defaults", "load_settings"),
)
DESCRIPTIONS = (
    "return the number of lines in the file",
    "check whether the value is a valid name",
    "write the settings to a file, replacing the old one",
    "find the oldest entry in the cache",
    "split the table into pages of the given size",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=Settings().namer)
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    namer = Toolbox(Settings(namer=options.model, device=options.device)).namer
    network, model = namer.network, namer.network.model
    end = network.encode("\n")

    def search_plainly(prompt):
        ids = torch.tensor([network.encode_prompt(prompt)], device=model.device)
        beams = {"num_beams": BEAMS, "num_return_sequences": BEAMS, "length_penalty": 0}
        return model.generate(ids, max_new_tokens=13, eos_token_id=end, pad_token_id=end[0], **beams).tolist()

    searches = {
        "radar": lambda prompt: namer.generate_names([prompt], BEAMS, spaced=True),
        "transformers.generate": search_plainly,
    }
    prompts = [Lines().prompt(Question("python", each, examples=EXAMPLES)) for each in DESCRIPTIONS]
    for name, search in searches.items():
        times = []
        for prompt in prompts[:1] + prompts:
            start = time.perf_counter()
            search(prompt)
            times.append(time.perf_counter() - start)
        print(f"{name}: {statistics.median(times[1:]):.2f} s a description, on {model.device}")


if __name__ == "__main__":
    main()
