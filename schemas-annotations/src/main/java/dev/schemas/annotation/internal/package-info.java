/** What the compiler loads from the annotations' jar. */
package dev.schemas.annotation.internal;
