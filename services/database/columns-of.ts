/** Rows as a list for each field, to be passed to `unnest`. */
export const columnsOf = <Row>(rows: Row[], ...fields: (keyof Row)[]): unknown[][] =>
  fields.map((field) => rows.map((row) => row[field]));
