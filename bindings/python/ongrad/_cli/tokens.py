"""Turns texts into token ids: for a classifier from a table, and for a language model from JSON Lines."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

from .._convert import Array
from .._data import DataLoader
from .._errors import InvalidArgumentError
from .._fit import Batches
from .._model import Model
from .._reprs import brief
from .examples import Examples, objects
from .reader import Reader, Use, taken_by
from .recipe import Recipe, settings_beside
from .table_files import json_lines, name_key
from .tables import RowReader, cell_text
from .terminal import say

_MOST_TOKENS = 512
_NO_LABEL = -100


class TokenReader(Reader):
    def __init__(self, model: Model, recipe: Recipe, options: Namespace) -> None:
        super().__init__(model, recipe, options)
        if options.tokenizer is None:
            raise InvalidArgumentError("texts need the model's tokenizer; give its tokenizer.json with --tokenizer")
        file = Path(options.tokenizer)
        self.file = str(file / "tokenizer.json" if file.is_dir() else file)
        content = Path(self.file).read_bytes()
        try:
            self.tokenizer = Tokenizer.from_str(content.decode("utf-8-sig"))
        except Exception as error:  # It raises nothing more exact.
            raise InvalidArgumentError(f"--tokenizer {self.file} is not a tokenizer.json: {error}") from None
        integers = [port for port in self.ports if "int" in (port["dtype"] or "")]
        if not integers:
            raise InvalidArgumentError(f"the model takes no token ids; its inputs are {brief(model.inputs)}")
        self.ids = next((port for port in integers if port["name"] == "input_ids"), integers[0])
        self.mask = next((port["name"] for port in self.ports if "mask" in port["name"]), None)
        self.fixed_length: int | None = (self.ids["shape"] or [None])[-1]
        self.settings = settings_beside(self.file, "tokenizer_config.json")[0]
        self.limit = recipe.max_tokens = self._token_limit()
        self.pad_id = (self.tokenizer.padding or {}).get("pad_id") or self.special_id("pad_token") or 0
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def _token_limit(self) -> int:
        config = settings_beside(self.options.model, "config.json")[0]
        limits = [
            config.get("max_position_embeddings"),
            config.get("n_positions"),
            self.settings.get("model_max_length"),
        ]
        limits += [(self.tokenizer.truncation or {}).get("max_length"), _MOST_TOKENS]
        usual = min(each for each in limits if isinstance(each, int) and each > 0)
        limit = self.options.max_tokens or self.recipe.max_tokens or self.fixed_length or usual
        if limit > (self.fixed_length or limit):
            raise InvalidArgumentError(f"--max-tokens is {limit}, and the model takes {self.fixed_length} tokens")
        return int(limit)

    def special_id(self, role: str) -> int | None:
        token = self.settings.get(role)
        token = token.get("content") if isinstance(token, dict) else token
        return self.tokenizer.token_to_id(token) if isinstance(token, str) else None

    def encode(self, texts: list[str]) -> list[Encoding]:
        try:
            return list(self.tokenizer.encode_batch(texts))
        except Exception as error:
            raise InvalidArgumentError(f"--tokenizer {self.file} cannot encode the texts: {error}") from None

    def note_cuts(self, count: int) -> None:
        if count:
            say(f"tokens: {count:,} of the texts are cut to {self.limit} tokens; --max-tokens sets another limit")

    def pads_to_limit(self) -> bool:
        return self.fixed_length is not None

    def batches(self, data: Examples, target: Array | None, size: int, training: bool = False) -> Batches:
        def rows(array: Array, filler: int) -> Any:
            if self.pads_to_limit():
                return np.stack([np.pad(row, (0, self.limit - len(row)), constant_values=filler) for row in array])
            return list(array)

        inputs = {
            name: rows(array, self.pad_id * (name == self.ids["name"]))
            for name, array in taken_by(self.model, data.inputs).items()
        }
        labels = rows(target, _NO_LABEL) if target is not None and self.recipe.kind == "language" else target
        return DataLoader(inputs, labels, size, training, self.options.seed, mask="", group_by_length=training)

    def inputs_of(self, rows: list[list[int]]) -> dict[str, Array]:
        inputs = {}
        for port in self.ports:
            name, dtype = port["name"], port["dtype"]
            if port is self.ids:
                inputs[name] = objects([np.array(row, dtype) for row in rows])
            elif name == "position_ids" and self.recipe.kind == "texts":
                inputs[name] = objects([np.arange(len(row), dtype=dtype) for row in rows])
            elif name == self.mask or "token_type" in name or "segment" in name:
                inputs[name] = objects([np.full(len(row), name == self.mask, dtype) for row in rows])
        return inputs


class TextReader(TokenReader, RowReader):
    flags = ("target", "text", "tokenizer", "max_tokens", "decimal", "separator", "encoding", "sheet")

    def pads_to_limit(self) -> bool:
        """With no mask, a text's scores would otherwise depend on the longest of its batch."""
        return super().pads_to_limit() or self.mask is None

    def read(self, path: str, use: Use) -> Examples:
        name = self.options.text or self.recipe.text or "text"
        table, target = self.open(path, use, [name], 1)
        if table.find(name) is None:
            raise InvalidArgumentError(
                f"{path} has no column {name!r}; say with --text which of {brief(table.names)} to read"
            )
        self.recipe.text, column = name, table.column(name)
        self.tokenizer.enable_truncation(self.limit)
        encodings = self.encode([cell_text(cell).replace("\r\n", "\n") for cell in table.columns[column]])
        for row, encoding in enumerate(encodings):
            if not encoding.ids:
                raise table.error(row, column, "has no tokens")
        target = None if use == "predict" else target
        inputs = self.inputs_of([each.ids for each in encodings])
        data = self.examples(table, inputs, [column], target, self.mark_of(table, [], target))
        self.note_cuts(sum(bool(each.overflowing) for each in encodings))
        return data

    def adapted(self, model: Model) -> Model:
        floats = [port for port in model.signature()["outputs"] if "float" in (port["dtype"] or "")]
        port = next((port for port in floats if self.recipe.output in (None, port["name"])), None)
        if port is None or len(port["shape"] or []) != 3:
            return model
        say(f"model: mean pooling turns {port['name']!r} into one vector for each text")
        self.recipe.output = None
        return model.with_mean_pooling(self.mask, after=port["name"])


class LanguageReader(TokenReader):
    flags = ("text", "tokenizer", "max_tokens", "encoding")

    def _prompt_and_text(self, record: dict[str, Any], where: str) -> tuple[str, str]:
        fields = {name_key(name): value for name, value in record.items()}
        key = name_key(self.options.text or self.recipe.text or "text")
        is_pair = "completion" in fields and not (self.options.text or self.recipe.text)
        prompt, rest = (fields.get("prompt"), fields["completion"]) if is_pair else ("", fields.get(key))
        if not isinstance(prompt, str) or not isinstance(rest, str):
            remedy = "; write each chat as those, in the model's template" * ("messages" in fields)
            raise InvalidArgumentError(
                f'{where} has {brief(list(record))}; expected the text "{key}", or "prompt" and "completion"{remedy}'
            )
        return prompt, prompt + rest

    def read(self, path: str, use: Use) -> Examples:
        if use == "predict":
            raise InvalidArgumentError(
                "predict does not generate text; run the trained file in ONNX Runtime, or use evaluate"
            )
        records = json_lines(path, self.options.encoding)
        pairs = [self._prompt_and_text(record, f"{path}: line {number}") for number, record in records.items()]
        self.recipe.text = self.options.text or self.recipe.text
        end = self.special_id("eos_token")
        rows, labels, cuts = [], [], 0
        for number, (prompt, _), encoding in zip(records, pairs, self.encode([text for _, text in pairs]), strict=True):
            ids = list(encoding.ids)
            # The whole text is encoded at once, as a token may span the end of the prompt.
            first = next((index for index, (_, stop) in enumerate(encoding.offsets) if stop > len(prompt)), len(ids))
            ids += [end] if end is not None and ids[-1:] != [end] else []
            cuts += len(ids) > self.limit
            if max(first, 1) >= min(len(ids), self.limit):
                cause = f" in its first {self.limit} tokens; raise --max-tokens" if len(ids) > self.limit else ""
                raise InvalidArgumentError(f"{path}: line {number} has no token to learn{cause}")
            rows.append(ids[: self.limit])
            labels.append(np.array(([_NO_LABEL] * first + ids[first:])[: self.limit]))
        parts = [f"{len(rows):,} texts of {sum(map(len, rows)):,} tokens"]
        parts += ["only the completions count"] * any(prompt for prompt, _ in pairs)
        parts += [
            "no end token is added, as no tokenizer_config.json beside the tokenizer names one"
            if end is None
            else f"each ends with {self.tokenizer.id_to_token(end)}"
        ]
        read = (
            ("prompt", "completion") if any(prompt for prompt, _ in pairs) else (name_key(self.recipe.text or "text"),)
        )
        unused = sorted({key for record in records.values() for key in record if name_key(key) not in read})
        parts += [f"not used: {brief(unused)}"] * bool(unused)
        say(f"data: {path} has {'; '.join(parts)}")
        self.note_cuts(cuts)
        places = np.array(list(records))
        return Examples(
            path=path, inputs=self.inputs_of(rows), places=places, place_name="line", target=objects(labels)
        )
