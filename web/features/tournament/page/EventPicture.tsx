import type { PagePicture } from "../../../api";

/** It is never cropped, since a poster's edges hold words. A blurred copy fills the room beside it. */
export function EventPicture({ picture }: { picture: PagePicture | null | undefined }) {
  return picture ? (
    <div class="event-picture">
      <img class="backdrop" src={picture.path} alt="" />
      <img src={picture.path} alt={picture.alt} width={picture.width} height={picture.height} />
    </div>
  ) : null;
}
