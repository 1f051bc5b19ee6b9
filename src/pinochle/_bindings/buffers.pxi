# Arrays as plain memory, without NumPy's C API.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer


@cython.final
@cython.internal
cdef class Buffer:
    """A contiguous buffer, held for as long as this object lives."""

    cdef Py_buffer view
    cdef void* data
    cdef Py_ssize_t count

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Buffer rows_of(object array, Py_ssize_t row_bytes, Py_ssize_t count=-1, bint writable=False):
    """The array as rows of so many bytes. If `count` is given there must be that many."""
    cdef Buffer rows = Buffer.__new__(Buffer)
    PyObject_GetBuffer(array, &rows.view, PyBUF_C_CONTIGUOUS | (PyBUF_WRITABLE if writable else 0))
    rows.data = rows.view.buf
    rows.count = rows.view.len // row_bytes
    if rows.view.len % row_bytes or count not in (-1, rows.count):
        raise ValueError(f"{rows.view.len} bytes are not the expected rows of {row_bytes}")
    return rows
