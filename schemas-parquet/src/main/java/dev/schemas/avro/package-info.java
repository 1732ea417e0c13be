/** Avro container files as sources and sinks, and the bridge between records and Avro's generic ones. */
@NullMarked
package dev.schemas.avro;

import org.jspecify.annotations.NullMarked;
