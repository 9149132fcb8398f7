"""UniXcoder: one RoBERTa stack, whose mode token and attention mask make it an encoder or a decoder."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from tokenizers.processors import TemplateProcessing
from transformers import AutoModel

from radarcli.models.device import load_pretrained
from radarcli.models.network import Network
from radarcli.models.protocols import BLANK

ENCODER_ONLY, DECODER_ONLY, ENCODER_DECODER = "<encoder-only>", "<decoder-only>", "<encoder-decoder>"
_MASK = "<mask0>"


class Unixcoder(Network):
    """Also takes a plain RoBERTa, which must be fine-tuned before it can write."""

    def __init__(self, folder: Path, dtype: torch.dtype, mode: str = ENCODER_DECODER) -> None:
        super().__init__(*load_pretrained(AutoModel, folder, dtype, is_decoder=True, add_pooling_layer=False))
        self.two_way = mode == ENCODER_DECODER
        start, self._stop = map(self._provide_token, ("<s>", "</s>"))
        modes = {each: self._provide_token(each) for each in (ENCODER_DECODER, DECODER_ONLY, _MASK)}
        self._opening = [start, modes[mode], self._stop]
        if self.two_way:
            self.lead, self.end = [modes[_MASK]], [self._stop]

    def encode_prompt(self, text: str) -> list[int]:
        if not self.two_way:
            return self._opening + super().encode_prompt(text)
        # With no blank in the text, the mask goes before it, as in its authors' fine-tuning.
        before, blank, after = text.partition(BLANK)
        if blank:
            middle = [*super().encode_prompt(before), *self.lead, *self.encode(after)][: self.room + 1]
        else:
            middle = [*self.lead, *super().encode_prompt(text)]
        return [*self._opening, *middle, self._stop]

    def _predict(self, inputs: dict[str, Any], positions: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        # RoBERTa counts positions from after its padding token's id.
        states = self.model(**inputs, position_ids=positions + self.model.config.pad_token_id + 1)[0]
        return torch.nn.functional.linear(
            states.flatten(0, 1)[wanted], self.model.get_input_embeddings().weight
        )

    @torch.no_grad()
    def _provide_token(self, text: str) -> int:
        """A token that the checkpoint lacks starts as the mean of its pieces, the same on every load."""
        if (token := self.tokenizer.token_to_id(text)) is None:
            mean = self.model.get_input_embeddings().weight[self.encode(text)].mean(0)
            self.tokenizer.add_special_tokens([text])
            token = self.tokenizer.get_vocab_size() - 1
            self.model.resize_token_embeddings(token + 1, mean_resizing=False).weight[token] = mean
        return token


def enter_encoder_mode(tokenizer: Tokenizer) -> None:
    """Makes UniXcoder's tokenizer open each text with the mode token, and leaves any other as it is."""
    if tokenizer.token_to_id(ENCODER_ONLY) is not None:
        marks = [(text, tokenizer.token_to_id(text)) for text in ("<s>", ENCODER_ONLY, "</s>")]
        tokenizer.post_processor = TemplateProcessing(
            f"<s> {ENCODER_ONLY} </s> $A </s>", special_tokens=marks
        )
