/** Database tables and queries as sources and sinks. Start at {@link dev.schemas.jdbc.Jdbc}. */
@NullMarked
package dev.schemas.jdbc;

import org.jspecify.annotations.NullMarked;
