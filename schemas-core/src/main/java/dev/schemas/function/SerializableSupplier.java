package dev.schemas.function;

import java.io.Serializable;
import java.util.function.Supplier;

/** A supplier that may run on several threads at once. */
@FunctionalInterface
public interface SerializableSupplier<T> extends Supplier<T>, Serializable {}
