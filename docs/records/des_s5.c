// 47 gates, depth 26. Evolved and verified by evogate 0.1.0. To repeat it with commit 4677b8d:
// evogate run des:5 --gates and,or,xor,andn,not --seed 2 --islands 8 --population 1 --epochs 2186
#include <stdint.h>

#ifndef EVOGATE_DES_5_WORD
#define EVOGATE_DES_5_WORD uint64_t
#endif

// Bitsliced: bit k of each word in `in` gives bit k of each word in `out`.
// The arrays may overlap. Define EVOGATE_DES_5_WORD for another type of word.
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
void evogate_des_5(const EVOGATE_DES_5_WORD in[6], EVOGATE_DES_5_WORD out[4]);

void evogate_des_5(const EVOGATE_DES_5_WORD in[6], EVOGATE_DES_5_WORD out[4])
{
    typedef EVOGATE_DES_5_WORD word;
    const word n2 = in[0];
    const word n3 = in[1];
    const word n4 = in[2];
    const word n5 = in[3];
    const word n6 = in[4];
    const word n7 = in[5];
    const word n8 = n2 & ~n7;
    const word n9 = n8 ^ n3;
    const word n10 = n2 | n4;
    const word n11 = n9 | n10;
    const word n12 = n11 ^ n6;
    const word n13 = n12 & ~n4;
    const word n14 = n13 ^ n9;
    const word n15 = n13 ^ n5;
    const word n16 = n15 ^ n3;
    const word n17 = n16 ^ n7;
    const word n18 = n17 ^ n4;
    const word n19 = n18 ^ n2;
    const word n20 = n19 ^ n16;
    const word n21 = n7 | n19;
    const word n22 = n21 & ~n14;
    const word n23 = n10 ^ n5;
    const word n24 = n22 & ~n23;
    const word n25 = n20 ^ n24;
    const word n26 = n12 ^ n25;
    const word n27 = n26 & ~n3;
    const word n28 = n27 ^ n5;
    const word n29 = n6 & ~n9;
    const word n30 = n23 | n29;
    const word n31 = n3 | n30;
    const word n32 = n15 & ~n31;
    const word n33 = n7 | n32;
    const word n34 = n33 ^ n9;
    const word n35 = n26 ^ n21;
    const word n36 = n35 | n32;
    const word n37 = n36 & n18;
    const word n38 = n34 & ~n37;
    const word n39 = n7 | n38;
    const word n40 = n39 ^ n19;
    const word n41 = n40 | n37;
    const word n42 = n28 & n41;
    const word n43 = n14 ^ n42;
    const word n44 = n30 ^ n6;
    const word n45 = n44 & n39;
    const word n46 = n45 ^ n4;
    const word n47 = n29 ^ n46;
    const word n48 = n47 ^ n34;
    const word n49 = ~n48;
    const word n50 = n8 ^ n35;
    const word n51 = n18 & n45;
    const word n52 = n36 | n47;
    const word n53 = n51 | n52;
    const word n54 = n53 ^ n37;
    out[0] = n43;
    out[1] = n49;
    out[2] = n50;
    out[3] = n54;
}
