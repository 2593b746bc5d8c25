#ifndef CHECK_H
#define CHECK_H

#include <ongrad.h>
#include <stdio.h>
#include <stdlib.h>

static void check(ongrad_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", ongrad_error_message(error));
  exit(EXIT_FAILURE);
}

#endif
