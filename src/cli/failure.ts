/** Something for the user to put right. The CLI prints its message and no stack. */
export class Failure extends Error {
  override readonly name = 'Failure';
}
