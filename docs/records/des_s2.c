// 42 gates, depth 25. Evolved and verified by evogate 0.1.0. To repeat it with commit 4677b8d:
// evogate run des:2 --gates and,or,xor,andn,not --seed 1 --islands 4 --population 1 --epochs 3593
#include <stdint.h>

#ifndef EVOGATE_DES_2_WORD
#define EVOGATE_DES_2_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_2_WORD for another type of word.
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
void evogate_des_2(const EVOGATE_DES_2_WORD in[6], EVOGATE_DES_2_WORD out[4]);

void evogate_des_2(const EVOGATE_DES_2_WORD in[6], EVOGATE_DES_2_WORD out[4])
{
    typedef EVOGATE_DES_2_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n3 | n6;
    const word n9 = n3 ^ n2;
    const word n10 = n6 ^ n2;
    const word n11 = n9 & ~n10;
    const word n12 = n7 ^ n2;
    const word n13 = n5 ^ n2;
    const word n14 = n12 ^ n13;
    const word n15 = n11 | n14;
    const word n16 = n15 & ~n12;
    const word n17 = n16 ^ n10;
    const word n18 = n8 & ~n17;
    const word n19 = n18 ^ n4;
    const word n20 = n8 & n19;
    const word n21 = n20 ^ n13;
    const word n22 = n21 ^ n7;
    const word n23 = ~n3;
    const word n24 = n8 ^ n2;
    const word n25 = n21 & ~n24;
    const word n26 = n20 | n25;
    const word n27 = n11 & n26;
    const word n28 = n27 & ~n16;
    const word n29 = n23 | n28;
    const word n30 = n22 ^ n29;
    const word n31 = n30 ^ n11;
    const word n32 = n31 & ~n25;
    const word n33 = n32 ^ n9;
    const word n34 = n3 & ~n25;
    const word n35 = n34 ^ n10;
    const word n36 = n33 | n35;
    const word n37 = n36 ^ n19;
    const word n38 = n26 ^ n14;
    const word n39 = n30 & ~n6;
    const word n40 = n35 & ~n39;
    const word n41 = n21 | n40;
    const word n42 = n11 ^ n41;
    const word n43 = n38 & n42;
    const word n44 = n41 ^ n37;
    const word n45 = n43 ^ n44;
    const word n46 = n17 & ~n45;
    const word n47 = n46 & ~n32;
    const word n48 = n44 & ~n40;
    const word n49 = n47 ^ n48;
    out[0] = n37;
    out[1] = n49;
    out[2] = n45;
    out[3] = n30;
}
