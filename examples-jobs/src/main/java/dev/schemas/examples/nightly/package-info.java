/** A vendor's CSV file, checked, joined to PostgreSQL and loaded into Hive. */
@NullMarked
package dev.schemas.examples.nightly;

import org.jspecify.annotations.NullMarked;
