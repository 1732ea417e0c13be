/** MongoDB collections as sources and sinks. */
@NullMarked
package dev.schemas.mongodb;

import org.jspecify.annotations.NullMarked;
