package dev.schemas.type;

import java.io.Serializable;

/** A row type under the name of its table: what DDL and a schema document describe. */
public record TableSchema(String name, RowType rowType) implements Serializable {}
