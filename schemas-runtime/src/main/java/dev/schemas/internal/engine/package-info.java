/**
 * Runs pipes on threads. A feed is cut serially into chunks; each chunk passes the pipe's operators in a lane of its
 * own, in parallel with others; and the consumer takes the results in order. Nothing here knows any particular step.
 */
@NullMarked
package dev.schemas.internal.engine;

import org.jspecify.annotations.NullMarked;
