/** Hive's JDBC driver, kept apart from the program's classes. */
@NullMarked
package dev.schemas.hive.internal;

import org.jspecify.annotations.NullMarked;
