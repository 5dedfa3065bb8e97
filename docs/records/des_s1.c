// 45 gates, depth 28. Evolved and verified by evogate 0.1.0. To repeat it with commit 4e9ef38:
// evogate run des:1 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 6189
#include <stdint.h>

#ifndef EVOGATE_DES_1_WORD
#define EVOGATE_DES_1_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_1_WORD for another type of word.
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
void evogate_des_1(const EVOGATE_DES_1_WORD in[6], EVOGATE_DES_1_WORD out[4]);

void evogate_des_1(const EVOGATE_DES_1_WORD in[6], EVOGATE_DES_1_WORD out[4])
{
    typedef EVOGATE_DES_1_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n7 ^ n4;
    const word n9 = n3 ^ n2;
    const word n10 = n3 & ~n9;
    const word n11 = n6 & n10;
    const word n12 = n5 | n10;
    const word n13 = n8 ^ n12;
    const word n14 = n9 | n13;
    const word n15 = n14 ^ n5;
    const word n16 = n11 ^ n15;
    const word n17 = n7 | n15;
    const word n18 = n3 & n17;
    const word n19 = n16 & n13;
    const word n20 = n18 ^ n8;
    const word n21 = n19 ^ n9;
    const word n22 = n20 ^ n7;
    const word n23 = n22 & ~n21;
    const word n24 = n23 | n13;
    const word n25 = n7 & ~n23;
    const word n26 = n25 & ~n16;
    const word n27 = n26 ^ n20;
    const word n28 = n27 ^ n3;
    const word n29 = n15 & ~n25;
    const word n30 = ~n29;
    const word n31 = n30 & ~n26;
    const word n32 = n31 ^ n6;
    const word n33 = n13 ^ n32;
    const word n34 = n33 & ~n29;
    const word n35 = n20 | n34;
    const word n36 = n35 ^ n9;
    const word n37 = n36 & ~n16;
    const word n38 = n27 ^ n36;
    const word n39 = n24 & ~n38;
    const word n40 = n32 ^ n39;
    const word n41 = n40 & ~n10;
    const word n42 = n41 ^ n31;
    const word n43 = n18 & ~n40;
    const word n44 = n19 & ~n43;
    const word n45 = n37 ^ n44;
    const word n46 = n42 ^ n45;
    const word n47 = n28 ^ n41;
    const word n48 = n47 | n39;
    const word n49 = n48 & ~n6;
    const word n50 = n31 ^ n49;
    const word n51 = n20 & ~n48;
    const word n52 = n45 | n51;
    out[0] = n50;
    out[1] = n46;
    out[2] = n52;
    out[3] = n40;
}
