/* What the page and its figures share. Styles are attributes, so each figure also stands alone. */
#pragma once
#include <stdio.h>

/* Okabe and Ito's colours, which most colour-blind readers can tell apart. */
#define BLUE "#0072b2"
#define ORANGE "#e69f00"
#define GREEN "#009e73"
#define RED "#d55e00"
#define INK "#222222"
#define GREY "#8a8a8a"
#define FAINT "#e4e4e4"

/* Any bytes, as text in HTML or SVG. */
void print_escaped(FILE *out, const char *text);

/* `title` is for those who cannot see the figure. Close with </svg>. */
void svg_open(FILE *out, double width, double height, const char *title);
/* `y` is the middle of the text, and `anchor` is "start", "middle" or "end". */
void svg_text(FILE *out, double x, double y, const char *anchor, const char *text);
