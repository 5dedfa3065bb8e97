// 27 gates, depth 18. Evolved and verified by evogate 0.1.0. To repeat it with commit 4e9ef38:
// evogate run des:4 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 3047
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
    const word n8 = ~n5;
    const word n9 = n8 ^ n3;
    const word n10 = n7 ^ n3;
    const word n11 = n6 & ~n9;
    const word n12 = n11 ^ n4;
    const word n13 = n12 ^ n7;
    const word n14 = n9 | n10;
    const word n15 = n14 & n13;
    const word n16 = n15 ^ n6;
    const word n17 = n9 | n16;
    const word n18 = n17 ^ n10;
    const word n19 = n12 & n18;
    const word n20 = n19 ^ n9;
    const word n21 = n20 ^ n13;
    const word n22 = n21 ^ n2;
    const word n23 = n22 ^ n16;
    const word n24 = n14 ^ n2;
    const word n25 = n24 ^ n3;
    const word n26 = n25 & n21;
    const word n27 = n26 ^ n13;
    const word n28 = n23 ^ n18;
    const word n29 = n16 | n28;
    const word n30 = n29 ^ n27;
    const word n31 = n23 ^ n30;
    const word n32 = n28 & n22;
    const word n33 = n27 ^ n32;
    const word n34 = n33 ^ n28;
    out[0] = n34;
    out[1] = n33;
    out[2] = n30;
    out[3] = n31;
}
