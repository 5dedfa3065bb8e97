// 28 gates, depth 16. Evolved and verified by evogate 0.1.0. To repeat it with commit fd3c594:
// evogate run des:4 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 196
#include <stdint.h>

#ifndef EVOGATE_DES_4_WORD
#define EVOGATE_DES_4_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_4_WORD for another type of word.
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
void evogate_des_4(const EVOGATE_DES_4_WORD in[6], EVOGATE_DES_4_WORD out[4]);

void evogate_des_4(const EVOGATE_DES_4_WORD in[6], EVOGATE_DES_4_WORD out[4])
{
    typedef EVOGATE_DES_4_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n5 ^ n3;
    const word n9 = n6 ^ n4;
    const word n10 = n9 ^ n7;
    const word n11 = n5 ^ n4;
    const word n12 = n8 & ~n11;
    const word n13 = ~n6;
    const word n14 = n12 ^ n13;
    const word n15 = n8 & n14;
    const word n16 = n14 ^ n8;
    const word n17 = n15 | n10;
    const word n18 = n11 ^ n17;
    const word n19 = n12 | n18;
    const word n20 = n16 ^ n18;
    const word n21 = n20 & ~n4;
    const word n22 = n2 | n20;
    const word n23 = n21 ^ n19;
    const word n24 = n2 & ~n23;
    const word n25 = n14 & n19;
    const word n26 = n25 ^ n10;
    const word n27 = n9 | n26;
    const word n28 = n22 ^ n26;
    const word n29 = n24 ^ n27;
    const word n30 = n29 ^ n4;
    const word n31 = n20 ^ n30;
    const word n32 = n30 ^ n28;
    const word n33 = n31 ^ n23;
    const word n34 = n33 ^ n2;
    const word n35 = n28 ^ n34;
    out[0] = n32;
    out[1] = n35;
    out[2] = n31;
    out[3] = n34;
}
