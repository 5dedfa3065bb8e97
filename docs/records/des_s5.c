// 46 gates, depth 26. Evolved and verified by evogate 0.1.0. To repeat it with commit 4e9ef38:
// evogate run des:5 --gates and,or,xor,andn,not --seed 1 --islands 6 --population 1 --epochs 5020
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
    const word n8 = n7 ^ n3;
    const word n9 = n8 ^ n5;
    const word n10 = n9 ^ n2;
    const word n11 = n10 ^ n3;
    const word n12 = n7 & ~n9;
    const word n13 = n3 & ~n12;
    const word n14 = n11 ^ n13;
    const word n15 = n14 ^ n6;
    const word n16 = n13 ^ n5;
    const word n17 = n11 | n15;
    const word n18 = n17 | n9;
    const word n19 = n18 & ~n5;
    const word n20 = n16 ^ n17;
    const word n21 = n20 ^ n4;
    const word n22 = n9 & n21;
    const word n23 = n22 ^ n2;
    const word n24 = n23 | n14;
    const word n25 = n21 ^ n23;
    const word n26 = n24 & ~n19;
    const word n27 = n17 & ~n25;
    const word n28 = n22 | n27;
    const word n29 = n28 ^ n15;
    const word n30 = n4 & ~n29;
    const word n31 = n30 ^ n28;
    const word n32 = n31 & ~n20;
    const word n33 = n18 & ~n22;
    const word n34 = n33 ^ n5;
    const word n35 = n11 & n28;
    const word n36 = n35 & ~n32;
    const word n37 = n30 & ~n25;
    const word n38 = n26 | n37;
    const word n39 = n38 & ~n32;
    const word n40 = n10 & ~n34;
    const word n41 = n36 ^ n31;
    const word n42 = n41 ^ n6;
    const word n43 = n39 & ~n36;
    const word n44 = n43 ^ n8;
    const word n45 = n44 ^ n6;
    const word n46 = n36 ^ n45;
    const word n47 = n45 & ~n32;
    const word n48 = n47 & n24;
    const word n49 = n39 & ~n45;
    const word n50 = n40 | n49;
    const word n51 = n48 ^ n50;
    const word n52 = n50 ^ n42;
    const word n53 = ~n52;
    out[0] = n51;
    out[1] = n53;
    out[2] = n31;
    out[3] = n46;
}
