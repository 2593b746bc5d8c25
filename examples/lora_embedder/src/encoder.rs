//! Turns texts into the inputs of a BERT model.

use std::path::Path;

use ongrad::{Error, Result, Tensor, TensorMap};
use tokenizers::{Encoding, PaddingParams, PaddingStrategy, Tokenizer};

pub struct Encoder(Tokenizer);

impl Encoder {
    pub fn load(path: &Path) -> Result<Self> {
        let mut tokenizer =
            Tokenizer::from_file(path).map_err(|error| Error::external(format!("{}: {error}", path.display())))?;
        // The published file pads every text to 128 tokens, which would be most of the work.
        tokenizer.with_padding(Some(PaddingParams { strategy: PaddingStrategy::BatchLongest, ..Default::default() }));
        Ok(Self(tokenizer))
    }

    pub fn encode<'a>(&self, texts: impl Iterator<Item = &'a String>) -> Result<TensorMap<'static>> {
        let rows = self.0.encode_batch(texts.map(String::as_str).collect(), true).map_err(Error::external)?;
        let shape = [rows.len(), rows.first().map_or(0, Encoding::len)];
        let stacked = |field: fn(&Encoding) -> &[u32]| {
            let values: Vec<i64> = rows.iter().flat_map(field).map(|&value| value.into()).collect();
            Tensor::copy_from_slice(&shape, &values)
        };
        Ok(TensorMap::from([
            ("input_ids", stacked(Encoding::get_ids)?),
            ("attention_mask", stacked(Encoding::get_attention_mask)?),
            ("token_type_ids", stacked(Encoding::get_type_ids)?),
        ]))
    }
}
