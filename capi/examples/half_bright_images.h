/* Data for the examples: images of 28 x 28, labelled by which half is bright. */
#ifndef HALF_BRIGHT_IMAGES_H
#define HALF_BRIGHT_IMAGES_H

#include <stdint.h>

enum { ROWS = 16, PIXELS = 28 * 28 };

typedef struct {
  int64_t shape[4];
  float pixels[ROWS][PIXELS];
  int64_t labels[ROWS];
} Images;

static const Images* half_bright_images(void) {
  static Images images = {.shape = {ROWS, 1, 28, 28}};
  for (int row = 0; row < ROWS; ++row) {
    images.labels[row] = row % 2;
    for (int pixel = 0; pixel < PIXELS; ++pixel) images.pixels[row][pixel] = (pixel < PIXELS / 2) == row % 2 ? 1 : 0;
  }
  return &images;
}

#endif
