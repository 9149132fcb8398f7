"""Encoder-decoders, PLBART and CodeT5: as editors, driven as MODIT drives them, and as victims."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig
from transformers.modeling_outputs import BaseModelOutput

from radarcli.errors import FragmentTooLongError, RadarError
from radarcli.models.device import load_part, out_of_memory
from radarcli.models.protocols import Answer, EditRequest, Stub
from radarcli.models.stubs import drop_opening

IGNORED = -100
"""The label of padding."""
_MOST_HINTS = 64
_MARKS = re.compile(r" ?\b(NEW_LINE|INDENT|SPACE)\b ?")


def flatten(text: str) -> str:
    """On one line, with marks for what PLBART's tokenizer would lose: line ends and runs of spaces."""
    text = re.sub(r"(?m)^(?:    )+", lambda found: "\t" * (len(found[0]) // 4), text)
    text = re.sub(r"(?m)^\t* +|  +", lambda found: found[0].replace(" ", "\0"), text)
    marked = text.replace("\n", " NEW_LINE ").replace("\t", " INDENT ").replace("\0", " SPACE ")
    return re.sub(" +", " ", marked).strip()


def unflatten(text: str) -> str:
    return _MARKS.sub(
        lambda found: {"NEW_LINE": "\n", "INDENT": "    ", "SPACE": " "}[found[1]], text.strip()
    )


class Seq2Seq(torch.nn.Module):
    def __init__(self, folder: Path, dtype: torch.dtype) -> None:
        super().__init__()
        self.model = load_part(AutoModelForSeq2SeqLM, folder, dtype=dtype, weights_only=True).eval()
        self._tokenizer = load_part(AutoTokenizer, folder, split_special_tokens=True)
        self._vocabulary: dict[str, int] = self._tokenizer.get_vocab()
        self._config = self.model.config
        self._room: int = getattr(self._config, "max_position_embeddings", 512)
        self._separator = self._vocabulary.get("<s>", self._config.eos_token_id)

    def encode_source(self, request: EditRequest) -> list[int]:
        """The fragment, the message and the context. Only the context is ever cut."""
        fragment, message, context = map(self._encode, request[1:])
        closing = [self._config.eos_token_id, *self._mark_language(request.language)]
        if len(head := [*fragment, self._separator, *message, self._separator]) + len(closing) > self._room:
            raise FragmentTooLongError
        return [*head, *context][: self._room - len(closing)] + closing

    def encode_target(self, language: str, text: str) -> list[int]:
        """With the decoder's first token."""
        return [self._choose_start(language), *self._encode(text), self._config.eos_token_id][: self._room]

    def collate(self, sources: Sequence[list[int]], targets: Sequence[list[int]]) -> dict[str, torch.Tensor]:
        def stack(rows: Sequence[list[int]], filler: int) -> torch.Tensor:
            return torch.nn.utils.rnn.pad_sequence([*map(torch.tensor, rows)], True, filler)

        return {
            "input_ids": stack(sources, self._config.pad_token_id),
            "attention_mask": stack([[1] * len(row) for row in sources], 0),
            "decoder_input_ids": stack([row[:-1] for row in targets], self._config.pad_token_id),
            "labels": stack([row[1:] for row in targets], IGNORED),
        }

    def forward(self, batch: dict[str, Any]) -> torch.Tensor:
        """The logits for each label."""
        logits: torch.Tensor = self.model(**{key: batch[key] for key in batch.keys() - {"labels"}}).logits
        return logits

    @torch.inference_mode()
    def answer(
        self, request: EditRequest, hints: Sequence[str], count: int, least: float = 0
    ) -> list[Answer]:
        if self._decode(self._encode(request.fragment)).split() != request.fragment.split():
            raise RadarError("this editor's tokenizer cannot write all of that code; choose another editor")
        try:
            texts = [*dict.fromkeys([*self._search_beams(request, count), *hints[:_MOST_HINTS]])]
            scores = self._score(self.encode_source(request), request.language, texts)
            ranked = sorted(zip(scores, texts, strict=True), reverse=True)[: 2 * count]
        except torch.OutOfMemoryError as error:
            raise out_of_memory(self.model.device) from error
        return [Answer(text, own) for own, text in ranked]

    @torch.inference_mode()
    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        rows = self._generate([*map(self._encode_stub, stubs)], stubs[0].language, 1, most_tokens)
        special = set(self._tokenizer.all_special_ids)
        texts = (self._decode([token for token in row if token not in special]) for row in rows)
        return [drop_opening(text, stub) for text, stub in zip(texts, stubs, strict=True)]

    def write_starts(self, stubs: Sequence[Stub]) -> list[str]:
        return [""] * len(stubs)

    @torch.inference_mode()
    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        return [self._score(self._encode_stub(stub), stub.language, [text], ended=False)[0] for stub in stubs]

    def _encode_stub(self, stub: Stub) -> list[int]:
        """As the RADAR paper's victims read it."""
        closing = [self._config.eos_token_id, *self._mark_language(stub.language)]
        return (
            self._encode(f"{stub.description} <code> {stub.opening}")[len(closing) - self._room :] + closing
        )

    def _search_beams(self, request: EditRequest, count: int) -> list[str]:
        end, most = self._config.eos_token_id, 2 * len(self._encode(request.fragment)) + 96
        rows = self._generate([self.encode_source(request)], request.language, count + 1, most)
        whole = (row[: row.index(end)] for row in rows if end in row)
        special = set(self._tokenizer.all_special_ids)
        return [self._decode(row) for row in whole if special.isdisjoint(row)]

    def _generate(self, sources: list[list[int]], language: str, beams: int, most: int) -> list[list[int]]:
        # Its own settings: a checkpoint's may force an end token onto an answer that was cut off.
        self.model.generation_config = GenerationConfig(
            num_beams=beams,
            num_return_sequences=beams,
            length_penalty=0.0 if beams > 1 else None,
            max_new_tokens=min(self._room - 1, most),
            decoder_start_token_id=self._choose_start(language),
            eos_token_id=self._config.eos_token_id,
            pad_token_id=self._config.pad_token_id,
        )
        batch = self.collate(sources, sources)
        given = {key: batch[key].to(self.model.device) for key in ("input_ids", "attention_mask")}
        rows: list[list[int]] = self.model.generate(**given)[:, 1:].tolist()
        return rows

    def _score(
        self, source: list[int], language: str, texts: Sequence[str], *, ended: bool = True
    ) -> list[float]:
        """The encoder reads the source once."""
        scores = []
        states = self.model.get_encoder()(torch.tensor([source], device=self.model.device))[0]
        for start in range(0, len(texts), 8):
            targets = [
                self.encode_target(language, text)[: None if ended else -1]
                for text in texts[start : start + 8]
            ]
            batch = self.collate([source], targets)
            given, labels = (batch[key].to(states.device) for key in ("decoder_input_ids", "labels"))
            encoded = BaseModelOutput(states.expand(len(targets), -1, -1))
            logits = self({"encoder_outputs": encoded, "decoder_input_ids": given}).float()
            losses = torch.nn.functional.cross_entropy(logits.transpose(1, 2), labels, reduction="none")
            scores += (-losses.sum(1)).tolist()
        return scores

    def _encode(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(flatten(text), add_special_tokens=False)
        return ids

    def _decode(self, ids: list[int]) -> str:
        return unflatten(self._tokenizer.decode(ids, clean_up_tokenization_spaces=False))

    def _mark_language(self, language: str) -> list[int]:
        """PLBART's token for it. The base model knows only Java and Python, and other code is nearer Java."""
        tokens = (self._vocabulary.get(f"__{each}__") for each in (language, "java"))
        return [token for token in tokens if token is not None][:1]

    def _choose_start(self, language: str) -> int:
        own = getattr(self._config, "decoder_start_token_id", None)
        return int([*self._mark_language(language), self._config.eos_token_id if own is None else own][0])
