/* The S-boxes of three ciphers. Boxes are numbered from 1, and only DES has several. */
#pragma once

enum { DES_BOXES = 8 };

unsigned aes_entry(unsigned box, unsigned input);
unsigned des_entry(unsigned box, unsigned input);
unsigned present_entry(unsigned box, unsigned input);
