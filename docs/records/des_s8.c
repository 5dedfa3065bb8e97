// 36 gates, depth 27. Evolved and verified by evogate 0.1.0. To repeat it with commit fd3c594:
// evogate run des:8 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 1439
#include <stdint.h>

#ifndef EVOGATE_DES_8_WORD
#define EVOGATE_DES_8_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_8_WORD for another type of word.
//   in[0]: x0
//   in[1]: x1
//   in[2]: x2
//   in[3]: x3
//   in[4]: x4
//   in[5]: x5
//   out[0]: y0
//   out[1]: y1
//   out[2]: y2
//   out[3]: y3
void evogate_des_8(const EVOGATE_DES_8_WORD in[6], EVOGATE_DES_8_WORD out[4]);

void evogate_des_8(const EVOGATE_DES_8_WORD in[6], EVOGATE_DES_8_WORD out[4])
{
    typedef EVOGATE_DES_8_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n6 ^ n3;
    const word n9 = n6 ^ n5;
    const word n10 = n4 & n8;
    const word n11 = n3 & ~n10;
    const word n12 = n9 & ~n8;
    const word n13 = n12 ^ n10;
    const word n14 = n3 | n13;
    const word n15 = n7 & n14;
    const word n16 = ~n15;
    const word n17 = n2 | n16;
    const word n18 = n17 ^ n9;
    const word n19 = n15 ^ n2;
    const word n20 = n11 ^ n18;
    const word n21 = n20 ^ n4;
    const word n22 = n10 | n17;
    const word n23 = n21 & n22;
    const word n24 = n19 ^ n23;
    const word n25 = n24 ^ n13;
    const word n26 = n2 & n25;
    const word n27 = n26 & ~n10;
    const word n28 = n27 | n21;
    const word n29 = n6 | n28;
    const word n30 = n29 ^ n3;
    const word n31 = n30 & ~n7;
    const word n32 = n31 ^ n28;
    const word n33 = n13 ^ n32;
    const word n34 = n7 & ~n30;
    const word n35 = n34 ^ n25;
    const word n36 = n30 | n33;
    const word n37 = n36 ^ n7;
    const word n38 = n37 ^ n6;
    const word n39 = n22 ^ n38;
    const word n40 = n2 & ~n38;
    const word n41 = n28 ^ n40;
    const word n42 = n39 & ~n40;
    const word n43 = n24 ^ n42;
    out[0] = n41;
    out[1] = n33;
    out[2] = n35;
    out[3] = n43;
}
