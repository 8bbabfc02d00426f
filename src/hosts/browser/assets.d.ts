/** The build makes these strings, for `unpack`. */
declare module 'packed:*' {
  const packed: string;
  export default packed;
}
