// 40 gates, depth 26. Evolved and verified by evogate 0.1.0. To repeat it with commit 4677b8d:
// evogate run des:3 --gates and,or,xor,andn,not --seed 1 --islands 4 --population 1 --epochs 3180
#include <stdint.h>

#ifndef EVOGATE_DES_3_WORD
#define EVOGATE_DES_3_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_3_WORD for another type of word.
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
void evogate_des_3(const EVOGATE_DES_3_WORD in[6], EVOGATE_DES_3_WORD out[4]);

void evogate_des_3(const EVOGATE_DES_3_WORD in[6], EVOGATE_DES_3_WORD out[4])
{
    typedef EVOGATE_DES_3_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n5 ^ n4;
    const word n9 = n3 | n8;
    const word n10 = n9 ^ n6;
    const word n11 = n10 ^ n2;
    const word n12 = n11 ^ n5;
    const word n13 = n12 ^ n3;
    const word n14 = n13 & ~n7;
    const word n15 = ~n4;
    const word n16 = n15 | n14;
    const word n17 = n16 | n12;
    const word n18 = n2 & n17;
    const word n19 = n10 ^ n4;
    const word n20 = n16 & ~n7;
    const word n21 = n13 | n20;
    const word n22 = n5 | n21;
    const word n23 = n13 ^ n6;
    const word n24 = n22 ^ n23;
    const word n25 = n22 & ~n24;
    const word n26 = n14 & ~n25;
    const word n27 = n19 & ~n26;
    const word n28 = n18 ^ n27;
    const word n29 = n28 ^ n3;
    const word n30 = n18 ^ n29;
    const word n31 = n2 | n9;
    const word n32 = n29 ^ n7;
    const word n33 = n31 & ~n32;
    const word n34 = n30 & ~n33;
    const word n35 = n34 | n25;
    const word n36 = n28 ^ n35;
    const word n37 = n7 & ~n36;
    const word n38 = n14 | n37;
    const word n39 = n25 & ~n21;
    const word n40 = n19 ^ n22;
    const word n41 = n39 ^ n40;
    const word n42 = n37 & ~n11;
    const word n43 = n41 & ~n42;
    const word n44 = n43 ^ n35;
    const word n45 = n34 & ~n24;
    const word n46 = n45 ^ n41;
    const word n47 = n46 ^ n7;
    out[0] = n38;
    out[1] = n44;
    out[2] = n32;
    out[3] = n47;
}
