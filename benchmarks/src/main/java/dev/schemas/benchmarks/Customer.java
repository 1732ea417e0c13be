package dev.schemas.benchmarks;

import dev.schemas.annotation.Schema;

/** What orders are joined to. */
@Schema
public record Customer(int number, String segment, double discount) {}
