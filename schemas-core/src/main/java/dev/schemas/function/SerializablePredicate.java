package dev.schemas.function;

import java.io.Serializable;
import java.util.function.Predicate;

/** A test that may run on several threads at once. */
@FunctionalInterface
public interface SerializablePredicate<T> extends Predicate<T>, Serializable {}
