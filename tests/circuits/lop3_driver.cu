/* Runs a circuit on a GPU, against the rows of bits on the standard input. */
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

enum { ROWS_IN_WORD = 32 };

/* lop3.sh has nvcc include its definition first. */
__host__ __device__ void evogate_circuit(const uint32_t *in, uint32_t *out);

/* Nothing but the circuit, so that every LOP3 in it is the circuit's. */
__global__ static void evaluate(const uint32_t *in, uint32_t *out)
{
    evogate_circuit(in, out);
}

struct row {
    std::string inputs, outputs;
};

static std::vector<row> read_rows()
{
    std::vector<row> rows;
    for (std::string line; std::getline(std::cin, line);) {
        const size_t blank = line.find(' ');
        if (blank != std::string::npos && line[0] != '#')
            rows.push_back({line.substr(0, blank), line.substr(blank + 1)});
    }
    return rows;
}

/* Wrong output bits in up to 32 rows. `words` has room for the inputs and then the outputs. */
static size_t count_wrong(const row *rows, size_t count, uint32_t *words)
{
    const size_t inputs = rows->inputs.size();
    for (size_t input = 0; input < inputs; input++) {
        words[input] = 0;
        for (size_t k = 0; k < count; k++)
            words[input] |= uint32_t{rows[k].inputs[input] == '1'} << k;
    }
    evaluate<<<1, 1>>>(words, words + inputs);
    cudaDeviceSynchronize();
    size_t wrong = 0;
    for (size_t output = 0; output < rows->outputs.size(); output++)
        for (size_t k = 0; k < count; k++)
            wrong += rows[k].outputs[output] == (words[inputs + output] >> k & 1 ? '0' : '1');
    return wrong;
}

int main()
{
    const std::vector<row> rows = read_rows();
    if (rows.empty())
        return 1;
    uint32_t *words = nullptr;
    cudaMallocManaged(&words, (rows[0].inputs.size() + rows[0].outputs.size()) * sizeof *words);
    size_t wrong = 0;
    for (size_t first = 0; words && first < rows.size(); first += ROWS_IN_WORD)
        wrong +=
            count_wrong(&rows[first], std::min<size_t>(ROWS_IN_WORD, rows.size() - first), words);
    const cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess) {
        std::cerr << "CUDA: " << cudaGetErrorString(status) << '\n';
        return 1;
    }
    std::cout << rows.size() << " rows on the GPU, " << wrong << " wrong bits\n";
    return wrong > 0;
}
