/* Asks the CPU what it can run. A module of its own, so that asking loads no tuned code. */
#include <Python.h>

#include "_native/compiler.h"

static int runs_tuned_code(void) {
#ifdef PN_X86_64
    const uint32_t popcnt_osxsave_avx = 1u << 23 | 1u << 27 | 1u << 28;
    const uint32_t bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
    const uint32_t lzcnt = 1u << 5, sse_and_avx_state = 6;
    uint32_t out[4];
    pn_cpuid(0, out);
    if (out[0] < 7) return 0;
    pn_cpuid(1, out);
    if ((out[2] & popcnt_osxsave_avx) != popcnt_osxsave_avx) return 0;
    if ((pn_saved_registers() & sse_and_avx_state) != sse_and_avx_state) return 0;
    pn_cpuid(7, out);
    if ((out[1] & bmi1_avx2_bmi2) != bmi1_avx2_bmi2) return 0;
    pn_cpuid(0x80000001u, out);
    return (out[2] & lzcnt) != 0;
#else
    return 1; /* Every 64-bit Arm has NEON, and other CPUs get no tuned build. */
#endif
}

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "pinochle._cpu", NULL, -1, NULL, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__cpu(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddObjectRef(module, "RUNS_TUNED_CODE", runs_tuned_code() ? Py_True : Py_False) < 0)
        Py_CLEAR(module);
    if (module && PyModule_AddStringConstant(module, "COMPILER", PN_COMPILER) < 0) Py_CLEAR(module);
    return module;
}
