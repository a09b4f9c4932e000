var e=r=>r.slice(0,32).replace(/.{4}(?!$)/g,"$& ");export{e as a};
