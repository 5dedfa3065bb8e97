module mapped(input a, b, s, output y, same, through, low);
  wire n, m;
  nand2 first(.A(a), .B(b), .Y(n));
  \buf  second(.A(n), .Y(m));
  mux2 third(.S(s), .B(m), .A(a), .Y(y));
  assign same = y, through = b, low = 1'b0;
endmodule

module nand2(input A, B, output reg Y);
  always @* Y = ~(A & B);
endmodule
