use std::collections::BTreeSet;

use ongrad::{Batch, DataLoader, DataLoaderOptions, ImageLayout, Result, Tensor};

use crate::support::*;

fn first_batch(images: Tensor<'_>, options: DataLoaderOptions) -> Result<Tensor<'static>> {
    let loader = DataLoader::with_options(&Batch::without_target([("x", images)])?, &options)?;
    loader.next_epoch()?.next().unwrap()?.inputs()?["x"].copy()
}

/// What becomes of 64 copies of one square image, in whole pixel values.
fn variants(pixels: &[u8], options: DataLoaderOptions) -> Result<BTreeSet<Vec<u8>>> {
    let side = pixels.len().isqrt();
    let batch = first_batch(Tensor::from_vec(&[64, side, side], pixels.repeat(64))?, options.scale(1.0))?;
    let images = batch.as_slice::<f32>()?.chunks(pixels.len());
    Ok(images.map(|image| image.iter().map(|pixel| pixel.round() as u8).collect()).collect())
}

#[test]
fn bytes_are_normalized_by_channel_in_either_layout() -> Result<()> {
    let two_pixels = || Tensor::from_slice(&[1, 2, 1, 3], &[10_u8, 20, 30, 40, 50, 60]);
    let options = || DataLoaderOptions::new().scale(0.5).mean([1.0, 2.0, 3.0]).std([1.0, 2.0, 4.0]);
    let last = first_batch(two_pixels()?, options().layout(ImageLayout::ChannelsLast))?;
    assert_eq!((last.shape(), last.to_vec::<f32>()?), (&[1, 2, 1, 3][..], vec![4.0, 4.0, 3.0, 19.0, 11.5, 6.75]));
    let first = first_batch(two_pixels()?, options())?;
    assert_eq!((first.shape(), first.to_vec::<f32>()?), (&[1, 3, 2, 1][..], vec![4.0, 19.0, 4.0, 11.5, 3.0, 6.75]));
    assert_invalid(first_batch(two_pixels()?, options().mean([1.0, 2.0])), "mean");
    Ok(())
}

#[test]
fn images_are_flipped_shifted_and_cropped() -> Result<()> {
    let options = DataLoaderOptions::new;
    assert_eq!(variants(&[1, 2, 3, 4], options().flip(true))?, [vec![1, 2, 3, 4], vec![2, 1, 4, 3]].into());
    let shifted = [[1, 1, 2], [1, 2, 3], [2, 3, 3]].map(|row| row.repeat(3));
    assert_eq!(variants(&[1, 2, 3].repeat(3), options().shift(1))?, shifted.into());
    // A part of a ramp is a ramp with a smaller rise.
    let cropped = variants(&[0, 80, 160, 240].repeat(4), options().crop(0.25))?;
    assert!(cropped.iter().all(|image| image[..4].is_sorted()));
    assert!(cropped.iter().any(|image| image[3] - image[0] < 200));
    Ok(())
}
