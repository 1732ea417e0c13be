package dev.schemas.jdbc;

import dev.schemas.error.Misfit;
import dev.schemas.vector.VectorBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Appends one value of the current row, or null. It throws {@link Misfit} for a value that does not fit. */
@FunctionalInterface
interface CellReader {
    void read(ResultSet rows, int index, VectorBuilder out) throws SQLException;
}
