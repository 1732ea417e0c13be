package dev.schemas.function;

import java.io.Serializable;
import java.util.function.Function;

/** A function that may run on several threads at once. */
@FunctionalInterface
public interface SerializableFunction<T, R> extends Function<T, R>, Serializable {}
