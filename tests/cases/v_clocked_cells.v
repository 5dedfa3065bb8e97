module dff(input c, output reg q, input d); always @(posedge c) q <= d; endmodule
module stage(input k, input [1:0] d, output [1:0] q);
  (* init = 2'b1x *) wire [4:3] held;
  \$_DFF_P_ r[1:0] (.C(k), .D(~d), .Q(held));
  assign q = held;
endmodule
module demo(input k, input [1:0] a, output y, z);
  wire [1:0] b;
  stage first(k, a, b);
  (* keep, LOC = "X1" *) mac #(.W(2), .MODE("a\"b")) m(.I({b[0] & b[1], 1'bx}), .O(o));
  dff last(k, z, o);
  assign y = o ^ a[0];
endmodule
