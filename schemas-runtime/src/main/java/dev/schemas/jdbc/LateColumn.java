package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.util.function.BiFunction;

/** A column that is only copied as text while the connection waits, and is parsed later, on any thread. */
record LateColumn(CellReader text, BiFunction<BytesVector, Faults, Vector> parser) {}
