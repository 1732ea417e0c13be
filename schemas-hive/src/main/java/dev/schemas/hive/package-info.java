/** Hive tables as sources and sinks. Start at {@link dev.schemas.hive.Hive}. */
@NullMarked
package dev.schemas.hive;

import org.jspecify.annotations.NullMarked;
