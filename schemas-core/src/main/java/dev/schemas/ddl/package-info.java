/** CREATE and ALTER statements for each database, and what each one cannot hold. */
@NullMarked
package dev.schemas.ddl;

import org.jspecify.annotations.NullMarked;
