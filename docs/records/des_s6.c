// 44 gates, depth 22. Evolved and verified by evogate 0.1.0. To repeat it with commit fd3c594:
// evogate run des:6 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 462
#include <stdint.h>

#ifndef EVOGATE_DES_6_WORD
#define EVOGATE_DES_6_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_6_WORD for another type of word.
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
void evogate_des_6(const EVOGATE_DES_6_WORD in[6], EVOGATE_DES_6_WORD out[4]);

void evogate_des_6(const EVOGATE_DES_6_WORD in[6], EVOGATE_DES_6_WORD out[4])
{
    typedef EVOGATE_DES_6_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n4 & ~n6;
    const word n9 = n8 ^ n3;
    const word n10 = n9 ^ n7;
    const word n11 = n10 ^ n4;
    const word n12 = n9 & n11;
    const word n13 = n5 & ~n12;
    const word n14 = n6 & n11;
    const word n15 = n9 | n14;
    const word n16 = n4 ^ n2;
    const word n17 = n15 & n16;
    const word n18 = n16 ^ n11;
    const word n19 = n18 ^ n6;
    const word n20 = n19 ^ n4;
    const word n21 = n20 ^ n9;
    const word n22 = ~n19;
    const word n23 = n22 & ~n13;
    const word n24 = n23 & ~n7;
    const word n25 = n17 & ~n20;
    const word n26 = n7 | n25;
    const word n27 = n26 ^ n5;
    const word n28 = n15 ^ n27;
    const word n29 = n28 ^ n22;
    const word n30 = n16 ^ n28;
    const word n31 = n30 & n20;
    const word n32 = n29 | n30;
    const word n33 = n21 & n30;
    const word n34 = n31 ^ n10;
    const word n35 = n3 | n34;
    const word n36 = n35 & n21;
    const word n37 = n24 ^ n36;
    const word n38 = n32 & ~n37;
    const word n39 = n37 ^ n8;
    const word n40 = n5 | n39;
    const word n41 = n29 & n40;
    const word n42 = n41 & n21;
    const word n43 = n19 & n41;
    const word n44 = n23 | n43;
    const word n45 = n14 | n18;
    const word n46 = n45 & ~n31;
    const word n47 = n40 & ~n46;
    const word n48 = n47 | n33;
    const word n49 = n17 | n45;
    const word n50 = n49 & ~n28;
    const word n51 = n50 | n42;
    out[0] = n38;
    out[1] = n51;
    out[2] = n44;
    out[3] = n48;
}
