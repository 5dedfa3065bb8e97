// 40 gates, depth 23. Evolved and verified by evogate 0.1.0. To repeat it with commit 4e9ef38:
// evogate run des:7 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 1523
#include <stdint.h>

#ifndef EVOGATE_DES_7_WORD
#define EVOGATE_DES_7_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_7_WORD for another type of word.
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
void evogate_des_7(const EVOGATE_DES_7_WORD in[6], EVOGATE_DES_7_WORD out[4]);

void evogate_des_7(const EVOGATE_DES_7_WORD in[6], EVOGATE_DES_7_WORD out[4])
{
    typedef EVOGATE_DES_7_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n6 ^ n2;
    const word n9 = n5 & n6;
    const word n10 = n9 ^ n3;
    const word n11 = n2 & n7;
    const word n12 = n11 & ~n8;
    const word n13 = n10 | n12;
    const word n14 = n4 & n13;
    const word n15 = n14 & ~n8;
    const word n16 = n15 & ~n3;
    const word n17 = n16 ^ n5;
    const word n18 = n17 ^ n8;
    const word n19 = n14 ^ n7;
    const word n20 = n19 & ~n12;
    const word n21 = n20 ^ n6;
    const word n22 = n18 ^ n7;
    const word n23 = n2 & ~n22;
    const word n24 = n23 | n17;
    const word n25 = ~n4;
    const word n26 = n24 ^ n25;
    const word n27 = n26 & ~n14;
    const word n28 = n27 ^ n8;
    const word n29 = n28 | n21;
    const word n30 = n22 ^ n29;
    const word n31 = n30 & ~n15;
    const word n32 = n31 ^ n3;
    const word n33 = n20 & ~n3;
    const word n34 = n33 | n32;
    const word n35 = n28 ^ n34;
    const word n36 = n29 ^ n34;
    const word n37 = n36 & ~n2;
    const word n38 = n11 ^ n30;
    const word n39 = n24 & n27;
    const word n40 = n39 ^ n20;
    const word n41 = n40 ^ n18;
    const word n42 = n13 ^ n41;
    const word n43 = n28 | n38;
    const word n44 = n43 & n17;
    const word n45 = n26 ^ n44;
    const word n46 = n45 ^ n37;
    const word n47 = ~n46;
    out[0] = n42;
    out[1] = n47;
    out[2] = n32;
    out[3] = n35;
}
